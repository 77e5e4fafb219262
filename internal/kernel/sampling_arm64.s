// Code generated in _generate. DO NOT EDIT.

#include "textflag.h"

DATA constants<>+0(SB)/8, $0x0000000000000001
DATA constants<>+8(SB)/8, $0x0000000000000001
DATA constants<>+16(SB)/8, $0x0403020100070605
DATA constants<>+24(SB)/8, $0x0c0b0a09080f0e0d
DATA constants<>+32(SB)/8, $0x3ff0000000000000
DATA constants<>+40(SB)/8, $0x3ff0000000000000
DATA constants<>+48(SB)/8, $0x3fefffffffffffff
DATA constants<>+56(SB)/8, $0x3fefffffffffffff
DATA constants<>+64(SB)/8, $0x8040201008040201
DATA constants<>+72(SB)/8, $0x8040201008040201
DATA constants<>+80(SB)/8, $0x0000000000000000
DATA constants<>+88(SB)/8, $0x0000000000000000
DATA constants<>+96(SB)/8, $0x0706050403020100
DATA constants<>+104(SB)/8, $0x0f0e0d0c0b0a0908
DATA constants<>+112(SB)/8, $0x1716151413121110
DATA constants<>+120(SB)/8, $0x1f1e1d1c1b1a1918
DATA constants<>+128(SB)/8, $0x2726252423222120
DATA constants<>+136(SB)/8, $0x2f2e2d2c2b2a2928
DATA constants<>+144(SB)/8, $0x3736353433323130
DATA constants<>+152(SB)/8, $0x3f3e3d3c3b3a3938
DATA constants<>+160(SB)/8, $0xffffff01ffffff00
DATA constants<>+168(SB)/8, $0xffffff03ffffff02
DATA constants<>+176(SB)/8, $0xffffff05ffffff04
DATA constants<>+184(SB)/8, $0xffffff07ffffff06
DATA constants<>+192(SB)/8, $0xffffff09ffffff08
DATA constants<>+200(SB)/8, $0xffffff0bffffff0a
DATA constants<>+208(SB)/8, $0xffffff0dffffff0c
DATA constants<>+216(SB)/8, $0xffffff0fffffff0e
DATA constants<>+224(SB)/8, $0x0001000100010001
DATA constants<>+232(SB)/8, $0x0001000100010001
DATA constants<>+240(SB)/8, $0x8080808080808080
DATA constants<>+248(SB)/8, $0x8080808080808080
GLOBL constants<>(SB), RODATA|NOPTR, $256

// func uniformsVector(state *uint64, counter uint64, dst *float64, n int)
TEXT ·uniformsVector(SB), NOSPLIT, $0-32
	MOVD $constants<>(SB), R25
	MOVD state+0(FP), R0
	FMOVD counter+8(FP), F0
	VDUP V0.D[0], V0.D2
	FMOVQ 0(R25), F1
	FMOVQ 16(R25), F2
	FMOVQ 0(R0), F3
	FMOVQ 16(R0), F4
	FMOVQ 32(R0), F5
	FMOVQ 48(R0), F6
	FMOVQ 64(R0), F7
	FMOVQ 80(R0), F8
	FMOVQ 96(R0), F9
	FMOVQ 112(R0), F10
	FMOVQ 128(R0), F11
	FMOVQ 144(R0), F12
	FMOVQ 160(R0), F13
	FMOVQ 176(R0), F14
	MOVD dst+16(FP), R1
	FMOVQ 32(R25), F15
	FMOVQ 48(R25), F16
	MOVD n+24(FP), R2
	CMP $8, R2
	BLT stepDone
stepLoop:
	WORD $0x4ee08471 // add v17.2d, v3.2d, v0.2d
	WORD $0x4ee78631 // add v17.2d, v17.2d, v7.2d
	WORD $0x6f7504f2 // ushr v18.2d, v7.2d, #11
	WORD $0x6e321ce3 // eor v3.16b, v7.16b, v18.16b
	WORD $0x4f435572 // shl v18.2d, v11.2d, #3
	WORD $0x4ef28567 // add v7.2d, v11.2d, v18.2d
	WORD $0x4e020172 // tbl v18.16b, {v11.16b}, v2.16b
	WORD $0x4ef1864b // add v11.2d, v18.2d, v17.2d
	WORD $0x4ee08492 // add v18.2d, v4.2d, v0.2d
	WORD $0x4ee88652 // add v18.2d, v18.2d, v8.2d
	WORD $0x6f750513 // ushr v19.2d, v8.2d, #11
	WORD $0x6e331d04 // eor v4.16b, v8.16b, v19.16b
	WORD $0x4f435593 // shl v19.2d, v12.2d, #3
	WORD $0x4ef38588 // add v8.2d, v12.2d, v19.2d
	WORD $0x4e020193 // tbl v19.16b, {v12.16b}, v2.16b
	WORD $0x4ef2866c // add v12.2d, v19.2d, v18.2d
	WORD $0x4ee084b3 // add v19.2d, v5.2d, v0.2d
	WORD $0x4ee98673 // add v19.2d, v19.2d, v9.2d
	WORD $0x6f750534 // ushr v20.2d, v9.2d, #11
	WORD $0x6e341d25 // eor v5.16b, v9.16b, v20.16b
	WORD $0x4f4355b4 // shl v20.2d, v13.2d, #3
	WORD $0x4ef485a9 // add v9.2d, v13.2d, v20.2d
	WORD $0x4e0201b4 // tbl v20.16b, {v13.16b}, v2.16b
	WORD $0x4ef3868d // add v13.2d, v20.2d, v19.2d
	WORD $0x4ee084d4 // add v20.2d, v6.2d, v0.2d
	WORD $0x4eea8694 // add v20.2d, v20.2d, v10.2d
	WORD $0x6f750555 // ushr v21.2d, v10.2d, #11
	WORD $0x6e351d46 // eor v6.16b, v10.16b, v21.16b
	WORD $0x4f4355d5 // shl v21.2d, v14.2d, #3
	WORD $0x4ef585ca // add v10.2d, v14.2d, v21.2d
	WORD $0x4e0201d5 // tbl v21.16b, {v14.16b}, v2.16b
	WORD $0x4ef486ae // add v14.2d, v21.2d, v20.2d
	WORD $0x4ee18400 // add v0.2d, v0.2d, v1.2d
	WORD $0x6f740631 // ushr v17.2d, v17.2d, #12
	WORD $0x4eaf1e31 // orr v17.16b, v17.16b, v15.16b
	WORD $0x4ef0d631 // fsub v17.2d, v17.2d, v16.2d
	FMOVQ F17, 0(R1)
	WORD $0x6f740651 // ushr v17.2d, v18.2d, #12
	WORD $0x4eaf1e31 // orr v17.16b, v17.16b, v15.16b
	WORD $0x4ef0d631 // fsub v17.2d, v17.2d, v16.2d
	FMOVQ F17, 16(R1)
	WORD $0x6f740671 // ushr v17.2d, v19.2d, #12
	WORD $0x4eaf1e31 // orr v17.16b, v17.16b, v15.16b
	WORD $0x4ef0d631 // fsub v17.2d, v17.2d, v16.2d
	FMOVQ F17, 32(R1)
	WORD $0x6f740691 // ushr v17.2d, v20.2d, #12
	WORD $0x4eaf1e31 // orr v17.16b, v17.16b, v15.16b
	WORD $0x4ef0d631 // fsub v17.2d, v17.2d, v16.2d
	FMOVQ F17, 48(R1)
	ADD $64, R1
	SUB $8, R2
	CMP $8, R2
	BGE stepLoop
stepDone:
	FMOVQ F3, 0(R0)
	FMOVQ F4, 16(R0)
	FMOVQ F5, 32(R0)
	FMOVQ F6, 48(R0)
	FMOVQ F7, 64(R0)
	FMOVQ F8, 80(R0)
	FMOVQ F9, 96(R0)
	FMOVQ F10, 112(R0)
	FMOVQ F11, 128(R0)
	FMOVQ F12, 144(R0)
	FMOVQ F13, 160(R0)
	FMOVQ F14, 176(R0)
	RET

// func scanVector(low, high, upcoming *byte, offsets *int32, diagonal, rows int, counter uint64, state0 *uint64, rowDegrees0, columnDegrees0 *int32, out0 *uint64) int
TEXT ·scanVector(SB), NOSPLIT, $0-96
	MOVD $constants<>(SB), R25
	MOVD state0+56(FP), R0
	FMOVD counter+48(FP), F0
	VDUP V0.D[0], V0.D2
	FMOVQ 0(R25), F1
	FMOVQ 16(R25), F2
	FMOVQ 0(R0), F3
	FMOVQ 16(R0), F4
	FMOVQ 32(R0), F5
	FMOVQ 48(R0), F6
	FMOVQ 64(R0), F7
	FMOVQ 80(R0), F8
	FMOVQ 96(R0), F9
	FMOVQ 112(R0), F10
	FMOVQ 128(R0), F11
	FMOVQ 144(R0), F12
	FMOVQ 160(R0), F13
	FMOVQ 176(R0), F14
	FMOVQ 64(R25), F15
	MOVD low+0(FP), R1
	MOVD high+8(FP), R2
	MOVD offsets+24(FP), R3
	MOVD rowDegrees0+64(FP), R4
	MOVD out0+80(FP), R5
	MOVD ZR, R8
	MOVD ZR, R9
	ADD $2112, R5, R6
	ADD $2112, R6, R7
	FMOVQ 80(R25), F16
	FMOVQ 80(R25), F17
	FMOVQ 80(R25), F18
	FMOVQ 80(R25), F19
	MOVD diagonal+32(FP), R13
	MOVD rows+40(FP), R14
	SUB R13, R14
	CMP $1, R13
	BLT diagonalDone
diagonalLoop:
	MOVWU.P 4(R3), R11
	ADD R11, R1, R10
	ADD R2, R11
	WORD $0x4ee08474 // add v20.2d, v3.2d, v0.2d
	WORD $0x4ee78694 // add v20.2d, v20.2d, v7.2d
	WORD $0x6f7504f5 // ushr v21.2d, v7.2d, #11
	WORD $0x6e351ce3 // eor v3.16b, v7.16b, v21.16b
	WORD $0x4f435575 // shl v21.2d, v11.2d, #3
	WORD $0x4ef58567 // add v7.2d, v11.2d, v21.2d
	WORD $0x4e020175 // tbl v21.16b, {v11.16b}, v2.16b
	WORD $0x4ef486ab // add v11.2d, v21.2d, v20.2d
	WORD $0x4ee08495 // add v21.2d, v4.2d, v0.2d
	WORD $0x4ee886b5 // add v21.2d, v21.2d, v8.2d
	WORD $0x6f750516 // ushr v22.2d, v8.2d, #11
	WORD $0x6e361d04 // eor v4.16b, v8.16b, v22.16b
	WORD $0x4f435596 // shl v22.2d, v12.2d, #3
	WORD $0x4ef68588 // add v8.2d, v12.2d, v22.2d
	WORD $0x4e020196 // tbl v22.16b, {v12.16b}, v2.16b
	WORD $0x4ef586cc // add v12.2d, v22.2d, v21.2d
	WORD $0x4ee084b6 // add v22.2d, v5.2d, v0.2d
	WORD $0x4ee986d6 // add v22.2d, v22.2d, v9.2d
	WORD $0x6f750537 // ushr v23.2d, v9.2d, #11
	WORD $0x6e371d25 // eor v5.16b, v9.16b, v23.16b
	WORD $0x4f4355b7 // shl v23.2d, v13.2d, #3
	WORD $0x4ef785a9 // add v9.2d, v13.2d, v23.2d
	WORD $0x4e0201b7 // tbl v23.16b, {v13.16b}, v2.16b
	WORD $0x4ef686ed // add v13.2d, v23.2d, v22.2d
	WORD $0x4ee084d7 // add v23.2d, v6.2d, v0.2d
	WORD $0x4eea86f7 // add v23.2d, v23.2d, v10.2d
	WORD $0x6f750558 // ushr v24.2d, v10.2d, #11
	WORD $0x6e381d46 // eor v6.16b, v10.16b, v24.16b
	WORD $0x4f4355d8 // shl v24.2d, v14.2d, #3
	WORD $0x4ef885ca // add v10.2d, v14.2d, v24.2d
	WORD $0x4e0201d8 // tbl v24.16b, {v14.16b}, v2.16b
	WORD $0x4ef7870e // add v14.2d, v24.2d, v23.2d
	WORD $0x4ee18400 // add v0.2d, v0.2d, v1.2d
	FMOVQ 0(R10), F24
	WORD $0x4e343718 // cmgt v24.16b, v24.16b, v20.16b
	FMOVQ 0(R11), F25
	WORD $0x4e343f34 // cmge v20.16b, v25.16b, v20.16b
	VDUP R8, V25.B16
	FMOVQ 96(R25), F26
	WORD $0x4e3a3f39 // cmge v25.16b, v25.16b, v26.16b
	WORD $0x4e391f18 // and v24.16b, v24.16b, v25.16b
	WORD $0x4e391e94 // and v20.16b, v20.16b, v25.16b
	WORD $0x6e388610 // sub v16.16b, v16.16b, v24.16b
	FMOVQ 16(R10), F25
	WORD $0x4e353739 // cmgt v25.16b, v25.16b, v21.16b
	FMOVQ 16(R11), F26
	WORD $0x4e353f55 // cmge v21.16b, v26.16b, v21.16b
	VDUP R8, V26.B16
	FMOVQ 112(R25), F27
	WORD $0x4e3b3f5a // cmge v26.16b, v26.16b, v27.16b
	WORD $0x4e3a1f39 // and v25.16b, v25.16b, v26.16b
	WORD $0x4e3a1eb5 // and v21.16b, v21.16b, v26.16b
	WORD $0x6e398631 // sub v17.16b, v17.16b, v25.16b
	FMOVQ 32(R10), F26
	WORD $0x4e36375a // cmgt v26.16b, v26.16b, v22.16b
	FMOVQ 32(R11), F27
	WORD $0x4e363f76 // cmge v22.16b, v27.16b, v22.16b
	VDUP R8, V27.B16
	FMOVQ 128(R25), F28
	WORD $0x4e3c3f7b // cmge v27.16b, v27.16b, v28.16b
	WORD $0x4e3b1f5a // and v26.16b, v26.16b, v27.16b
	WORD $0x4e3b1ed6 // and v22.16b, v22.16b, v27.16b
	WORD $0x6e3a8652 // sub v18.16b, v18.16b, v26.16b
	FMOVQ 48(R10), F27
	WORD $0x4e37377b // cmgt v27.16b, v27.16b, v23.16b
	FMOVQ 48(R11), F28
	WORD $0x4e373f97 // cmge v23.16b, v28.16b, v23.16b
	VDUP R8, V28.B16
	FMOVQ 144(R25), F29
	WORD $0x4e3d3f9c // cmge v28.16b, v28.16b, v29.16b
	WORD $0x4e3c1f7b // and v27.16b, v27.16b, v28.16b
	WORD $0x4e3c1ef7 // and v23.16b, v23.16b, v28.16b
	WORD $0x6e3b8673 // sub v19.16b, v19.16b, v27.16b
	WORD $0x4e2f1f18 // and v24.16b, v24.16b, v15.16b
	WORD $0x4e2f1f39 // and v25.16b, v25.16b, v15.16b
	WORD $0x4e2f1f5a // and v26.16b, v26.16b, v15.16b
	WORD $0x4e2f1f7b // and v27.16b, v27.16b, v15.16b
	WORD $0x4e39bf18 // addp v24.16b, v24.16b, v25.16b
	WORD $0x4e3bbf59 // addp v25.16b, v26.16b, v27.16b
	WORD $0x4e39bf18 // addp v24.16b, v24.16b, v25.16b
	WORD $0x4e2f1e94 // and v20.16b, v20.16b, v15.16b
	WORD $0x4e2f1eb5 // and v21.16b, v21.16b, v15.16b
	WORD $0x4e2f1ed6 // and v22.16b, v22.16b, v15.16b
	WORD $0x4e2f1ef7 // and v23.16b, v23.16b, v15.16b
	WORD $0x4e35be94 // addp v20.16b, v20.16b, v21.16b
	WORD $0x4e37bed5 // addp v21.16b, v22.16b, v23.16b
	WORD $0x4e35be94 // addp v20.16b, v20.16b, v21.16b
	WORD $0x4e34bf14 // addp v20.16b, v24.16b, v20.16b
	VMOV V20.D[0], R10
	VMOV V20.D[1], R11
	MOVD.P R10, 8(R5)
	BICS R10, R11
	MOVD R11, (R6)(R9<<3)
	MOVD R8, (R7)(R9<<3)
	CINC NE, R9, R9
	VCNT V20.B8, V20.B8
	VUADDLV V20.B8, V20
	VMOV V20.D[0], R10
	MOVWU (R4), R12
	ADD R10, R12
	MOVW.P R12, 4(R4)
	ADD $1, R8
	SUB $1, R13
	CMP $1, R13
	BGE diagonalLoop
diagonalDone:
	CMP $1, R14
	BLT rowsDone
rowsLoop:
	MOVWU.P 4(R3), R11
	ADD R11, R1, R10
	ADD R2, R11
	WORD $0x4ee08474 // add v20.2d, v3.2d, v0.2d
	WORD $0x4ee78694 // add v20.2d, v20.2d, v7.2d
	WORD $0x6f7504f5 // ushr v21.2d, v7.2d, #11
	WORD $0x6e351ce3 // eor v3.16b, v7.16b, v21.16b
	WORD $0x4f435575 // shl v21.2d, v11.2d, #3
	WORD $0x4ef58567 // add v7.2d, v11.2d, v21.2d
	WORD $0x4e020175 // tbl v21.16b, {v11.16b}, v2.16b
	WORD $0x4ef486ab // add v11.2d, v21.2d, v20.2d
	WORD $0x4ee08495 // add v21.2d, v4.2d, v0.2d
	WORD $0x4ee886b5 // add v21.2d, v21.2d, v8.2d
	WORD $0x6f750516 // ushr v22.2d, v8.2d, #11
	WORD $0x6e361d04 // eor v4.16b, v8.16b, v22.16b
	WORD $0x4f435596 // shl v22.2d, v12.2d, #3
	WORD $0x4ef68588 // add v8.2d, v12.2d, v22.2d
	WORD $0x4e020196 // tbl v22.16b, {v12.16b}, v2.16b
	WORD $0x4ef586cc // add v12.2d, v22.2d, v21.2d
	WORD $0x4ee084b6 // add v22.2d, v5.2d, v0.2d
	WORD $0x4ee986d6 // add v22.2d, v22.2d, v9.2d
	WORD $0x6f750537 // ushr v23.2d, v9.2d, #11
	WORD $0x6e371d25 // eor v5.16b, v9.16b, v23.16b
	WORD $0x4f4355b7 // shl v23.2d, v13.2d, #3
	WORD $0x4ef785a9 // add v9.2d, v13.2d, v23.2d
	WORD $0x4e0201b7 // tbl v23.16b, {v13.16b}, v2.16b
	WORD $0x4ef686ed // add v13.2d, v23.2d, v22.2d
	WORD $0x4ee084d7 // add v23.2d, v6.2d, v0.2d
	WORD $0x4eea86f7 // add v23.2d, v23.2d, v10.2d
	WORD $0x6f750558 // ushr v24.2d, v10.2d, #11
	WORD $0x6e381d46 // eor v6.16b, v10.16b, v24.16b
	WORD $0x4f4355d8 // shl v24.2d, v14.2d, #3
	WORD $0x4ef885ca // add v10.2d, v14.2d, v24.2d
	WORD $0x4e0201d8 // tbl v24.16b, {v14.16b}, v2.16b
	WORD $0x4ef7870e // add v14.2d, v24.2d, v23.2d
	WORD $0x4ee18400 // add v0.2d, v0.2d, v1.2d
	FMOVQ 0(R10), F24
	WORD $0x4e343718 // cmgt v24.16b, v24.16b, v20.16b
	FMOVQ 0(R11), F25
	WORD $0x4e343f34 // cmge v20.16b, v25.16b, v20.16b
	WORD $0x6e388610 // sub v16.16b, v16.16b, v24.16b
	FMOVQ 16(R10), F25
	WORD $0x4e353739 // cmgt v25.16b, v25.16b, v21.16b
	FMOVQ 16(R11), F26
	WORD $0x4e353f55 // cmge v21.16b, v26.16b, v21.16b
	WORD $0x6e398631 // sub v17.16b, v17.16b, v25.16b
	FMOVQ 32(R10), F26
	WORD $0x4e36375a // cmgt v26.16b, v26.16b, v22.16b
	FMOVQ 32(R11), F27
	WORD $0x4e363f76 // cmge v22.16b, v27.16b, v22.16b
	WORD $0x6e3a8652 // sub v18.16b, v18.16b, v26.16b
	FMOVQ 48(R10), F27
	WORD $0x4e37377b // cmgt v27.16b, v27.16b, v23.16b
	FMOVQ 48(R11), F28
	WORD $0x4e373f97 // cmge v23.16b, v28.16b, v23.16b
	WORD $0x6e3b8673 // sub v19.16b, v19.16b, v27.16b
	WORD $0x4e2f1f18 // and v24.16b, v24.16b, v15.16b
	WORD $0x4e2f1f39 // and v25.16b, v25.16b, v15.16b
	WORD $0x4e2f1f5a // and v26.16b, v26.16b, v15.16b
	WORD $0x4e2f1f7b // and v27.16b, v27.16b, v15.16b
	WORD $0x4e39bf18 // addp v24.16b, v24.16b, v25.16b
	WORD $0x4e3bbf59 // addp v25.16b, v26.16b, v27.16b
	WORD $0x4e39bf18 // addp v24.16b, v24.16b, v25.16b
	WORD $0x4e2f1e94 // and v20.16b, v20.16b, v15.16b
	WORD $0x4e2f1eb5 // and v21.16b, v21.16b, v15.16b
	WORD $0x4e2f1ed6 // and v22.16b, v22.16b, v15.16b
	WORD $0x4e2f1ef7 // and v23.16b, v23.16b, v15.16b
	WORD $0x4e35be94 // addp v20.16b, v20.16b, v21.16b
	WORD $0x4e37bed5 // addp v21.16b, v22.16b, v23.16b
	WORD $0x4e35be94 // addp v20.16b, v20.16b, v21.16b
	WORD $0x4e34bf14 // addp v20.16b, v24.16b, v20.16b
	VMOV V20.D[0], R10
	VMOV V20.D[1], R11
	MOVD.P R10, 8(R5)
	BICS R10, R11
	MOVD R11, (R6)(R9<<3)
	MOVD R8, (R7)(R9<<3)
	CINC NE, R9, R9
	VCNT V20.B8, V20.B8
	VUADDLV V20.B8, V20
	VMOV V20.D[0], R10
	MOVWU (R4), R12
	ADD R10, R12
	MOVW.P R12, 4(R4)
	ADD $1, R8
	SUB $1, R14
	CMP $1, R14
	BGE rowsLoop
rowsDone:
	FMOVQ F3, 0(R0)
	FMOVQ F4, 16(R0)
	FMOVQ F5, 32(R0)
	FMOVQ F6, 48(R0)
	FMOVQ F7, 64(R0)
	FMOVQ F8, 80(R0)
	FMOVQ F9, 96(R0)
	FMOVQ F10, 112(R0)
	FMOVQ F11, 128(R0)
	FMOVQ F12, 144(R0)
	FMOVQ F13, 160(R0)
	FMOVQ F14, 176(R0)
	MOVD columnDegrees0+72(FP), R15
	FMOVQ 160(R25), F0
	WORD $0x4e000200 // tbl v0.16b, {v16.16b}, v0.16b
	FMOVQ 0(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 0(R15)
	FMOVQ 176(R25), F0
	WORD $0x4e000200 // tbl v0.16b, {v16.16b}, v0.16b
	FMOVQ 16(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 16(R15)
	FMOVQ 192(R25), F0
	WORD $0x4e000200 // tbl v0.16b, {v16.16b}, v0.16b
	FMOVQ 32(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 32(R15)
	FMOVQ 208(R25), F0
	WORD $0x4e000200 // tbl v0.16b, {v16.16b}, v0.16b
	FMOVQ 48(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 48(R15)
	FMOVQ 160(R25), F0
	WORD $0x4e000220 // tbl v0.16b, {v17.16b}, v0.16b
	FMOVQ 64(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 64(R15)
	FMOVQ 176(R25), F0
	WORD $0x4e000220 // tbl v0.16b, {v17.16b}, v0.16b
	FMOVQ 80(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 80(R15)
	FMOVQ 192(R25), F0
	WORD $0x4e000220 // tbl v0.16b, {v17.16b}, v0.16b
	FMOVQ 96(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 96(R15)
	FMOVQ 208(R25), F0
	WORD $0x4e000220 // tbl v0.16b, {v17.16b}, v0.16b
	FMOVQ 112(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 112(R15)
	FMOVQ 160(R25), F0
	WORD $0x4e000240 // tbl v0.16b, {v18.16b}, v0.16b
	FMOVQ 128(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 128(R15)
	FMOVQ 176(R25), F0
	WORD $0x4e000240 // tbl v0.16b, {v18.16b}, v0.16b
	FMOVQ 144(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 144(R15)
	FMOVQ 192(R25), F0
	WORD $0x4e000240 // tbl v0.16b, {v18.16b}, v0.16b
	FMOVQ 160(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 160(R15)
	FMOVQ 208(R25), F0
	WORD $0x4e000240 // tbl v0.16b, {v18.16b}, v0.16b
	FMOVQ 176(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 176(R15)
	FMOVQ 160(R25), F0
	WORD $0x4e000260 // tbl v0.16b, {v19.16b}, v0.16b
	FMOVQ 192(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 192(R15)
	FMOVQ 176(R25), F0
	WORD $0x4e000260 // tbl v0.16b, {v19.16b}, v0.16b
	FMOVQ 208(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 208(R15)
	FMOVQ 192(R25), F0
	WORD $0x4e000260 // tbl v0.16b, {v19.16b}, v0.16b
	FMOVQ 224(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 224(R15)
	FMOVQ 208(R25), F0
	WORD $0x4e000260 // tbl v0.16b, {v19.16b}, v0.16b
	FMOVQ 240(R15), F1
	WORD $0x4ea08420 // add v0.4s, v1.4s, v0.4s
	FMOVQ F0, 240(R15)
	MOVD R9, ret+88(FP)
	RET

// func productsVector(low, high *byte, rowWeights *uint16, classes *int32, columns *uint16, rows int)
TEXT ·productsVector(SB), NOSPLIT, $0-48
	MOVD $constants<>(SB), R25
	MOVD low+0(FP), R0
	MOVD high+8(FP), R1
	MOVD rowWeights+16(FP), R3
	MOVD classes+24(FP), R4
	MOVD columns+32(FP), R5
	FMOVQ 224(R25), F0
	FMOVQ 240(R25), F1
	MOVD rows+40(FP), R6
	CMP $1, R6
	BLT rowDone
rowLoop:
	MOVWU.P 4(R4), R2
	ADD R2<<7, R5, R2
	VLD1R.P 2(R3), [V2.H8]
	WORD $0x4e608443 // add v3.8h, v2.8h, v0.8h
	FMOVQ 0(R2), F4
	FMOVQ 64(R2), F5
	WORD $0x4e64b446 // sqdmulh v6.8h, v2.8h, v4.8h
	WORD $0x2f0f94c6 // uqshrn v6.8b, v6.8h, #1
	WORD $0x4e65b447 // sqdmulh v7.8h, v2.8h, v5.8h
	WORD $0x6f0f94e6 // uqshrn2 v6.16b, v7.8h, #1
	WORD $0x6e211cc6 // eor v6.16b, v6.16b, v1.16b
	FMOVQ F6, 0(R0)
	WORD $0x4e608484 // add v4.8h, v4.8h, v0.8h
	WORD $0x4e6084a5 // add v5.8h, v5.8h, v0.8h
	WORD $0x4e64b464 // sqdmulh v4.8h, v3.8h, v4.8h
	WORD $0x2f0f9484 // uqshrn v4.8b, v4.8h, #1
	WORD $0x4e65b465 // sqdmulh v5.8h, v3.8h, v5.8h
	WORD $0x6f0f94a4 // uqshrn2 v4.16b, v5.8h, #1
	WORD $0x6e211c84 // eor v4.16b, v4.16b, v1.16b
	FMOVQ F4, 0(R1)
	FMOVQ 16(R2), F4
	FMOVQ 80(R2), F5
	WORD $0x4e64b446 // sqdmulh v6.8h, v2.8h, v4.8h
	WORD $0x2f0f94c6 // uqshrn v6.8b, v6.8h, #1
	WORD $0x4e65b447 // sqdmulh v7.8h, v2.8h, v5.8h
	WORD $0x6f0f94e6 // uqshrn2 v6.16b, v7.8h, #1
	WORD $0x6e211cc6 // eor v6.16b, v6.16b, v1.16b
	FMOVQ F6, 16(R0)
	WORD $0x4e608484 // add v4.8h, v4.8h, v0.8h
	WORD $0x4e6084a5 // add v5.8h, v5.8h, v0.8h
	WORD $0x4e64b464 // sqdmulh v4.8h, v3.8h, v4.8h
	WORD $0x2f0f9484 // uqshrn v4.8b, v4.8h, #1
	WORD $0x4e65b465 // sqdmulh v5.8h, v3.8h, v5.8h
	WORD $0x6f0f94a4 // uqshrn2 v4.16b, v5.8h, #1
	WORD $0x6e211c84 // eor v4.16b, v4.16b, v1.16b
	FMOVQ F4, 16(R1)
	FMOVQ 32(R2), F4
	FMOVQ 96(R2), F5
	WORD $0x4e64b446 // sqdmulh v6.8h, v2.8h, v4.8h
	WORD $0x2f0f94c6 // uqshrn v6.8b, v6.8h, #1
	WORD $0x4e65b447 // sqdmulh v7.8h, v2.8h, v5.8h
	WORD $0x6f0f94e6 // uqshrn2 v6.16b, v7.8h, #1
	WORD $0x6e211cc6 // eor v6.16b, v6.16b, v1.16b
	FMOVQ F6, 32(R0)
	WORD $0x4e608484 // add v4.8h, v4.8h, v0.8h
	WORD $0x4e6084a5 // add v5.8h, v5.8h, v0.8h
	WORD $0x4e64b464 // sqdmulh v4.8h, v3.8h, v4.8h
	WORD $0x2f0f9484 // uqshrn v4.8b, v4.8h, #1
	WORD $0x4e65b465 // sqdmulh v5.8h, v3.8h, v5.8h
	WORD $0x6f0f94a4 // uqshrn2 v4.16b, v5.8h, #1
	WORD $0x6e211c84 // eor v4.16b, v4.16b, v1.16b
	FMOVQ F4, 32(R1)
	FMOVQ 48(R2), F4
	FMOVQ 112(R2), F5
	WORD $0x4e64b446 // sqdmulh v6.8h, v2.8h, v4.8h
	WORD $0x2f0f94c6 // uqshrn v6.8b, v6.8h, #1
	WORD $0x4e65b442 // sqdmulh v2.8h, v2.8h, v5.8h
	WORD $0x6f0f9446 // uqshrn2 v6.16b, v2.8h, #1
	WORD $0x6e211cc2 // eor v2.16b, v6.16b, v1.16b
	FMOVQ F2, 48(R0)
	WORD $0x4e608482 // add v2.8h, v4.8h, v0.8h
	WORD $0x4e6084a4 // add v4.8h, v5.8h, v0.8h
	WORD $0x4e62b462 // sqdmulh v2.8h, v3.8h, v2.8h
	WORD $0x2f0f9442 // uqshrn v2.8b, v2.8h, #1
	WORD $0x4e64b463 // sqdmulh v3.8h, v3.8h, v4.8h
	WORD $0x6f0f9462 // uqshrn2 v2.16b, v3.8h, #1
	WORD $0x6e211c42 // eor v2.16b, v2.16b, v1.16b
	FMOVQ F2, 48(R1)
	ADD $64, R0
	ADD $64, R1
	SUB $1, R6
	CMP $1, R6
	BGE rowLoop
rowDone:
	RET
