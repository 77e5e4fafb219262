// Code generated in _generate. DO NOT EDIT.

#include "textflag.h"

DATA constants<>+0(SB)/8, $0x7fffffffffffffff
DATA constants<>+8(SB)/8, $0x7fffffffffffffff
DATA constants<>+16(SB)/8, $0x0000000000000000
DATA constants<>+24(SB)/8, $0x0000000000000000
DATA constants<>+32(SB)/8, $0xc087500000000000
DATA constants<>+40(SB)/8, $0xc087500000000000
DATA constants<>+48(SB)/8, $0x4086300000000000
DATA constants<>+56(SB)/8, $0x4086300000000000
DATA constants<>+64(SB)/8, $0x3ff71547652b82fe
DATA constants<>+72(SB)/8, $0x3ff71547652b82fe
DATA constants<>+80(SB)/8, $0x43380000000007fe
DATA constants<>+88(SB)/8, $0x43380000000007fe
DATA constants<>+96(SB)/8, $0x3fe62e42fefa39ef
DATA constants<>+104(SB)/8, $0x3fe62e42fefa39ef
DATA constants<>+112(SB)/8, $0x3c7abc9e3b39803f
DATA constants<>+120(SB)/8, $0x3c7abc9e3b39803f
DATA constants<>+128(SB)/8, $0x3de6124613a86d09
DATA constants<>+136(SB)/8, $0x3de6124613a86d09
DATA constants<>+144(SB)/8, $0x3e21eed8eff8d898
DATA constants<>+152(SB)/8, $0x3e21eed8eff8d898
DATA constants<>+160(SB)/8, $0x3e5ae64567f544e4
DATA constants<>+168(SB)/8, $0x3e5ae64567f544e4
DATA constants<>+176(SB)/8, $0x3e927e4fb7789f5c
DATA constants<>+184(SB)/8, $0x3e927e4fb7789f5c
DATA constants<>+192(SB)/8, $0x3ec71de3a556c734
DATA constants<>+200(SB)/8, $0x3ec71de3a556c734
DATA constants<>+208(SB)/8, $0x3efa01a01a01a01a
DATA constants<>+216(SB)/8, $0x3efa01a01a01a01a
DATA constants<>+224(SB)/8, $0x3f2a01a01a01a01a
DATA constants<>+232(SB)/8, $0x3f2a01a01a01a01a
DATA constants<>+240(SB)/8, $0x3f56c16c16c16c17
DATA constants<>+248(SB)/8, $0x3f56c16c16c16c17
DATA constants<>+256(SB)/8, $0x3f81111111111111
DATA constants<>+264(SB)/8, $0x3f81111111111111
DATA constants<>+272(SB)/8, $0x3fa5555555555555
DATA constants<>+280(SB)/8, $0x3fa5555555555555
DATA constants<>+288(SB)/8, $0x3fc5555555555555
DATA constants<>+296(SB)/8, $0x3fc5555555555555
DATA constants<>+304(SB)/8, $0x3fe0000000000000
DATA constants<>+312(SB)/8, $0x3fe0000000000000
DATA constants<>+320(SB)/8, $0x3ff0000000000000
DATA constants<>+328(SB)/8, $0x3ff0000000000000
DATA constants<>+336(SB)/8, $0x8000000000000000
DATA constants<>+344(SB)/8, $0x8000000000000000
DATA constants<>+352(SB)/8, $0x0010000000000000
DATA constants<>+360(SB)/8, $0x0010000000000000
DATA constants<>+368(SB)/8, $0x00095f619980c433
DATA constants<>+376(SB)/8, $0x00095f619980c433
DATA constants<>+384(SB)/8, $0x000fffffffffffff
DATA constants<>+392(SB)/8, $0x000fffffffffffff
DATA constants<>+400(SB)/8, $0x3fe6a09e667f3bcd
DATA constants<>+408(SB)/8, $0x3fe6a09e667f3bcd
DATA constants<>+416(SB)/8, $0x3fbaf286bca1af28
DATA constants<>+424(SB)/8, $0x3fbaf286bca1af28
DATA constants<>+432(SB)/8, $0x3fbe1e1e1e1e1e1e
DATA constants<>+440(SB)/8, $0x3fbe1e1e1e1e1e1e
DATA constants<>+448(SB)/8, $0x3fc1111111111111
DATA constants<>+456(SB)/8, $0x3fc1111111111111
DATA constants<>+464(SB)/8, $0x3fc3b13b13b13b14
DATA constants<>+472(SB)/8, $0x3fc3b13b13b13b14
DATA constants<>+480(SB)/8, $0x3fc745d1745d1746
DATA constants<>+488(SB)/8, $0x3fc745d1745d1746
DATA constants<>+496(SB)/8, $0x3fcc71c71c71c71c
DATA constants<>+504(SB)/8, $0x3fcc71c71c71c71c
DATA constants<>+512(SB)/8, $0x3fd2492492492492
DATA constants<>+520(SB)/8, $0x3fd2492492492492
DATA constants<>+528(SB)/8, $0x3fd999999999999a
DATA constants<>+536(SB)/8, $0x3fd999999999999a
DATA constants<>+544(SB)/8, $0x3fe5555555555555
DATA constants<>+552(SB)/8, $0x3fe5555555555555
DATA constants<>+560(SB)/8, $0x4000000000000000
DATA constants<>+568(SB)/8, $0x4000000000000000
DATA constants<>+576(SB)/8, $0x4330000000000000
DATA constants<>+584(SB)/8, $0x4330000000000000
DATA constants<>+592(SB)/8, $0x43300000000003ff
DATA constants<>+600(SB)/8, $0x43300000000003ff
GLOBL constants<>(SB), RODATA|NOPTR, $608

// func axpyVector(n int, dst *float64, x *float64, a float64)
TEXT ·axpyVector(SB), NOSPLIT, $0-32
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD x+16(FP), R2
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVQ 0(R1), F0
	FMOVQ 16(R1), F1
	FMOVQ 32(R1), F2
	FMOVQ 48(R1), F3
	FMOVQ 64(R1), F4
	FMOVQ 80(R1), F5
	FMOVQ 96(R1), F6
	FMOVQ 112(R1), F7
	FMOVD a+24(FP), F8
	VDUP V8.D[0], V8.D2
	FMOVQ 0(R2), F9
	FMOVQ 16(R2), F10
	FMOVQ 32(R2), F11
	FMOVQ 48(R2), F12
	FMOVQ 64(R2), F13
	FMOVQ 80(R2), F14
	FMOVQ 96(R2), F15
	FMOVQ 112(R2), F16
	WORD $0x4e69cd00 // fmla v0.2d, v8.2d, v9.2d
	WORD $0x4e6acd01 // fmla v1.2d, v8.2d, v10.2d
	WORD $0x4e6bcd02 // fmla v2.2d, v8.2d, v11.2d
	WORD $0x4e6ccd03 // fmla v3.2d, v8.2d, v12.2d
	WORD $0x4e6dcd04 // fmla v4.2d, v8.2d, v13.2d
	WORD $0x4e6ecd05 // fmla v5.2d, v8.2d, v14.2d
	WORD $0x4e6fcd06 // fmla v6.2d, v8.2d, v15.2d
	WORD $0x4e70cd07 // fmla v7.2d, v8.2d, v16.2d
	FMOVQ F0, 0(R1)
	FMOVQ F1, 16(R1)
	FMOVQ F2, 32(R1)
	FMOVQ F3, 48(R1)
	FMOVQ F4, 64(R1)
	FMOVQ F5, 80(R1)
	FMOVQ F6, 96(R1)
	FMOVQ F7, 112(R1)
	ADD $128, R1
	ADD $128, R2
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVQ 0(R1), F0
	FMOVQ 16(R1), F1
	FMOVD a+24(FP), F2
	VDUP V2.D[0], V2.D2
	FMOVQ 0(R2), F3
	FMOVQ 16(R2), F4
	WORD $0x4e63cc40 // fmla v0.2d, v2.2d, v3.2d
	WORD $0x4e64cc41 // fmla v1.2d, v2.2d, v4.2d
	FMOVQ F0, 0(R1)
	FMOVQ F1, 16(R1)
	ADD $32, R1
	ADD $32, R2
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	RET

// func mulVector(n int, dst *float64, x *float64, y *float64)
TEXT ·mulVector(SB), NOSPLIT, $0-32
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD x+16(FP), R2
	MOVD y+24(FP), R3
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 32(R2), F2
	FMOVQ 48(R2), F3
	FMOVQ 64(R2), F4
	FMOVQ 80(R2), F5
	FMOVQ 96(R2), F6
	FMOVQ 112(R2), F7
	FMOVQ 0(R3), F8
	FMOVQ 16(R3), F9
	FMOVQ 32(R3), F10
	FMOVQ 48(R3), F11
	FMOVQ 64(R3), F12
	FMOVQ 80(R3), F13
	FMOVQ 96(R3), F14
	FMOVQ 112(R3), F15
	WORD $0x6e68dc00 // fmul v0.2d, v0.2d, v8.2d
	WORD $0x6e69dc21 // fmul v1.2d, v1.2d, v9.2d
	WORD $0x6e6adc42 // fmul v2.2d, v2.2d, v10.2d
	WORD $0x6e6bdc63 // fmul v3.2d, v3.2d, v11.2d
	WORD $0x6e6cdc84 // fmul v4.2d, v4.2d, v12.2d
	WORD $0x6e6ddca5 // fmul v5.2d, v5.2d, v13.2d
	WORD $0x6e6edcc6 // fmul v6.2d, v6.2d, v14.2d
	WORD $0x6e6fdce7 // fmul v7.2d, v7.2d, v15.2d
	FMOVQ F0, 0(R1)
	FMOVQ F1, 16(R1)
	FMOVQ F2, 32(R1)
	FMOVQ F3, 48(R1)
	FMOVQ F4, 64(R1)
	FMOVQ F5, 80(R1)
	FMOVQ F6, 96(R1)
	FMOVQ F7, 112(R1)
	ADD $128, R1
	ADD $128, R2
	ADD $128, R3
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 0(R3), F2
	FMOVQ 16(R3), F3
	WORD $0x6e62dc00 // fmul v0.2d, v0.2d, v2.2d
	WORD $0x6e63dc21 // fmul v1.2d, v1.2d, v3.2d
	FMOVQ F0, 0(R1)
	FMOVQ F1, 16(R1)
	ADD $32, R1
	ADD $32, R2
	ADD $32, R3
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	RET

// func affineVector(n int, dst *float64, x *float64, a float64, b float64)
TEXT ·affineVector(SB), NOSPLIT, $0-40
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD x+16(FP), R2
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 32(R2), F2
	FMOVQ 48(R2), F3
	FMOVQ 64(R2), F4
	FMOVQ 80(R2), F5
	FMOVQ 96(R2), F6
	FMOVQ 112(R2), F7
	FMOVD a+24(FP), F8
	VDUP V8.D[0], V8.D2
	FMOVD b+32(FP), F9
	VDUP V9.D[0], V9.D2
	WORD $0x4ea91d2a // orr v10.16b, v9.16b, v9.16b
	WORD $0x4ea91d2b // orr v11.16b, v9.16b, v9.16b
	WORD $0x4ea91d2c // orr v12.16b, v9.16b, v9.16b
	WORD $0x4ea91d2d // orr v13.16b, v9.16b, v9.16b
	WORD $0x4ea91d2e // orr v14.16b, v9.16b, v9.16b
	WORD $0x4ea91d2f // orr v15.16b, v9.16b, v9.16b
	WORD $0x4ea91d30 // orr v16.16b, v9.16b, v9.16b
	WORD $0x4ea91d29 // orr v9.16b, v9.16b, v9.16b
	WORD $0x4e68cc0a // fmla v10.2d, v0.2d, v8.2d
	WORD $0x4e68cc2b // fmla v11.2d, v1.2d, v8.2d
	WORD $0x4e68cc4c // fmla v12.2d, v2.2d, v8.2d
	WORD $0x4e68cc6d // fmla v13.2d, v3.2d, v8.2d
	WORD $0x4e68cc8e // fmla v14.2d, v4.2d, v8.2d
	WORD $0x4e68ccaf // fmla v15.2d, v5.2d, v8.2d
	WORD $0x4e68ccd0 // fmla v16.2d, v6.2d, v8.2d
	WORD $0x4e68cce9 // fmla v9.2d, v7.2d, v8.2d
	FMOVQ F10, 0(R1)
	FMOVQ F11, 16(R1)
	FMOVQ F12, 32(R1)
	FMOVQ F13, 48(R1)
	FMOVQ F14, 64(R1)
	FMOVQ F15, 80(R1)
	FMOVQ F16, 96(R1)
	FMOVQ F9, 112(R1)
	ADD $128, R1
	ADD $128, R2
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVD a+24(FP), F2
	VDUP V2.D[0], V2.D2
	FMOVD b+32(FP), F3
	VDUP V3.D[0], V3.D2
	WORD $0x4ea31c64 // orr v4.16b, v3.16b, v3.16b
	WORD $0x4ea31c63 // orr v3.16b, v3.16b, v3.16b
	WORD $0x4e62cc04 // fmla v4.2d, v0.2d, v2.2d
	WORD $0x4e62cc23 // fmla v3.2d, v1.2d, v2.2d
	FMOVQ F4, 0(R1)
	FMOVQ F3, 16(R1)
	ADD $32, R1
	ADD $32, R2
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	RET

// func fillVector(n int, dst *float64, a float64)
TEXT ·fillVector(SB), NOSPLIT, $0-24
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD dst+8(FP), R1
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVD a+16(FP), F0
	VDUP V0.D[0], V0.D2
	FMOVQ F0, 0(R1)
	FMOVQ F0, 16(R1)
	FMOVQ F0, 32(R1)
	FMOVQ F0, 48(R1)
	FMOVQ F0, 64(R1)
	FMOVQ F0, 80(R1)
	FMOVQ F0, 96(R1)
	FMOVQ F0, 112(R1)
	ADD $128, R1
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVD a+16(FP), F0
	VDUP V0.D[0], V0.D2
	FMOVQ F0, 0(R1)
	FMOVQ F0, 16(R1)
	ADD $32, R1
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	RET

// func addDistanceVector(n int, dst *float64, x *float64, a float64, centre float64)
TEXT ·addDistanceVector(SB), NOSPLIT, $0-40
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD x+16(FP), R2
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVD centre+32(FP), F0
	VDUP V0.D[0], V0.D2
	FMOVQ 0(R2), F1
	FMOVQ 16(R2), F2
	FMOVQ 32(R2), F3
	FMOVQ 48(R2), F4
	FMOVQ 64(R2), F5
	FMOVQ 80(R2), F6
	FMOVQ 96(R2), F7
	FMOVQ 112(R2), F8
	WORD $0x4ee1d401 // fsub v1.2d, v0.2d, v1.2d
	WORD $0x4ee2d402 // fsub v2.2d, v0.2d, v2.2d
	WORD $0x4ee3d403 // fsub v3.2d, v0.2d, v3.2d
	WORD $0x4ee4d404 // fsub v4.2d, v0.2d, v4.2d
	WORD $0x4ee5d405 // fsub v5.2d, v0.2d, v5.2d
	WORD $0x4ee6d406 // fsub v6.2d, v0.2d, v6.2d
	WORD $0x4ee7d407 // fsub v7.2d, v0.2d, v7.2d
	WORD $0x4ee8d400 // fsub v0.2d, v0.2d, v8.2d
	FMOVQ 0(R25), F8
	WORD $0x4e281c21 // and v1.16b, v1.16b, v8.16b
	WORD $0x4e281c42 // and v2.16b, v2.16b, v8.16b
	WORD $0x4e281c63 // and v3.16b, v3.16b, v8.16b
	WORD $0x4e281c84 // and v4.16b, v4.16b, v8.16b
	WORD $0x4e281ca5 // and v5.16b, v5.16b, v8.16b
	WORD $0x4e281cc6 // and v6.16b, v6.16b, v8.16b
	WORD $0x4e281ce7 // and v7.16b, v7.16b, v8.16b
	WORD $0x4e281c00 // and v0.16b, v0.16b, v8.16b
	FMOVQ 0(R1), F8
	FMOVQ 16(R1), F9
	FMOVQ 32(R1), F10
	FMOVQ 48(R1), F11
	FMOVQ 64(R1), F12
	FMOVQ 80(R1), F13
	FMOVQ 96(R1), F14
	FMOVQ 112(R1), F15
	FMOVD a+24(FP), F16
	VDUP V16.D[0], V16.D2
	WORD $0x4e61ce08 // fmla v8.2d, v16.2d, v1.2d
	WORD $0x4e62ce09 // fmla v9.2d, v16.2d, v2.2d
	WORD $0x4e63ce0a // fmla v10.2d, v16.2d, v3.2d
	WORD $0x4e64ce0b // fmla v11.2d, v16.2d, v4.2d
	WORD $0x4e65ce0c // fmla v12.2d, v16.2d, v5.2d
	WORD $0x4e66ce0d // fmla v13.2d, v16.2d, v6.2d
	WORD $0x4e67ce0e // fmla v14.2d, v16.2d, v7.2d
	WORD $0x4e60ce0f // fmla v15.2d, v16.2d, v0.2d
	FMOVQ F8, 0(R1)
	FMOVQ F9, 16(R1)
	FMOVQ F10, 32(R1)
	FMOVQ F11, 48(R1)
	FMOVQ F12, 64(R1)
	FMOVQ F13, 80(R1)
	FMOVQ F14, 96(R1)
	FMOVQ F15, 112(R1)
	ADD $128, R1
	ADD $128, R2
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVD centre+32(FP), F0
	VDUP V0.D[0], V0.D2
	FMOVQ 0(R2), F1
	FMOVQ 16(R2), F2
	WORD $0x4ee1d401 // fsub v1.2d, v0.2d, v1.2d
	WORD $0x4ee2d400 // fsub v0.2d, v0.2d, v2.2d
	FMOVQ 0(R25), F2
	WORD $0x4e221c21 // and v1.16b, v1.16b, v2.16b
	WORD $0x4e221c00 // and v0.16b, v0.16b, v2.16b
	FMOVQ 0(R1), F2
	FMOVQ 16(R1), F3
	FMOVD a+24(FP), F4
	VDUP V4.D[0], V4.D2
	WORD $0x4e61cc82 // fmla v2.2d, v4.2d, v1.2d
	WORD $0x4e60cc83 // fmla v3.2d, v4.2d, v0.2d
	FMOVQ F2, 0(R1)
	FMOVQ F3, 16(R1)
	ADD $32, R1
	ADD $32, R2
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	RET

// func variancesVector(n int, dst *float64, p *float64)
TEXT ·variancesVector(SB), NOSPLIT, $0-24
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD p+16(FP), R2
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 32(R2), F2
	FMOVQ 48(R2), F3
	FMOVQ 64(R2), F4
	FMOVQ 80(R2), F5
	FMOVQ 96(R2), F6
	FMOVQ 112(R2), F7
	WORD $0x4ee0cc00 // fmls v0.2d, v0.2d, v0.2d
	WORD $0x4ee1cc21 // fmls v1.2d, v1.2d, v1.2d
	WORD $0x4ee2cc42 // fmls v2.2d, v2.2d, v2.2d
	WORD $0x4ee3cc63 // fmls v3.2d, v3.2d, v3.2d
	WORD $0x4ee4cc84 // fmls v4.2d, v4.2d, v4.2d
	WORD $0x4ee5cca5 // fmls v5.2d, v5.2d, v5.2d
	WORD $0x4ee6ccc6 // fmls v6.2d, v6.2d, v6.2d
	WORD $0x4ee7cce7 // fmls v7.2d, v7.2d, v7.2d
	FMOVQ F0, 0(R1)
	FMOVQ F1, 16(R1)
	FMOVQ F2, 32(R1)
	FMOVQ F3, 48(R1)
	FMOVQ F4, 64(R1)
	FMOVQ F5, 80(R1)
	FMOVQ F6, 96(R1)
	FMOVQ F7, 112(R1)
	ADD $128, R1
	ADD $128, R2
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	WORD $0x4ee0cc00 // fmls v0.2d, v0.2d, v0.2d
	WORD $0x4ee1cc21 // fmls v1.2d, v1.2d, v1.2d
	FMOVQ F0, 0(R1)
	FMOVQ F1, 16(R1)
	ADD $32, R1
	ADD $32, R2
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	RET

// func polynomialVector(n int, dst *float64, x *float64, coefficients *float64, count int)
TEXT ·polynomialVector(SB), NOSPLIT, $0-40
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD x+16(FP), R2
	MOVD coefficients+24(FP), R3
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 32(R2), F2
	FMOVQ 48(R2), F3
	FMOVQ 64(R2), F4
	FMOVQ 80(R2), F5
	FMOVQ 96(R2), F6
	FMOVQ 112(R2), F7
	FMOVQ 16(R25), F8
	FMOVQ 16(R25), F9
	FMOVQ 16(R25), F10
	FMOVQ 16(R25), F11
	FMOVQ 16(R25), F12
	FMOVQ 16(R25), F13
	FMOVQ 16(R25), F14
	FMOVQ 16(R25), F15
	MOVD coefficients+24(FP), R4
	MOVD count+32(FP), R5
	CMP $1, R5
	BLT coefficient8Done
coefficient8Loop:
	VLD1R.P 8(R4), [V16.D2]
	WORD $0x4eb01e11 // orr v17.16b, v16.16b, v16.16b
	WORD $0x4eb01e12 // orr v18.16b, v16.16b, v16.16b
	WORD $0x4eb01e13 // orr v19.16b, v16.16b, v16.16b
	WORD $0x4eb01e14 // orr v20.16b, v16.16b, v16.16b
	WORD $0x4eb01e15 // orr v21.16b, v16.16b, v16.16b
	WORD $0x4eb01e16 // orr v22.16b, v16.16b, v16.16b
	WORD $0x4eb01e17 // orr v23.16b, v16.16b, v16.16b
	WORD $0x4eb01e10 // orr v16.16b, v16.16b, v16.16b
	WORD $0x4e60cd11 // fmla v17.2d, v8.2d, v0.2d
	WORD $0x4e61cd32 // fmla v18.2d, v9.2d, v1.2d
	WORD $0x4e62cd53 // fmla v19.2d, v10.2d, v2.2d
	WORD $0x4e63cd74 // fmla v20.2d, v11.2d, v3.2d
	WORD $0x4e64cd95 // fmla v21.2d, v12.2d, v4.2d
	WORD $0x4e65cdb6 // fmla v22.2d, v13.2d, v5.2d
	WORD $0x4e66cdd7 // fmla v23.2d, v14.2d, v6.2d
	WORD $0x4e67cdf0 // fmla v16.2d, v15.2d, v7.2d
	WORD $0x4eb11e28 // orr v8.16b, v17.16b, v17.16b
	WORD $0x4eb21e49 // orr v9.16b, v18.16b, v18.16b
	WORD $0x4eb31e6a // orr v10.16b, v19.16b, v19.16b
	WORD $0x4eb41e8b // orr v11.16b, v20.16b, v20.16b
	WORD $0x4eb51eac // orr v12.16b, v21.16b, v21.16b
	WORD $0x4eb61ecd // orr v13.16b, v22.16b, v22.16b
	WORD $0x4eb71eee // orr v14.16b, v23.16b, v23.16b
	WORD $0x4eb01e0f // orr v15.16b, v16.16b, v16.16b
	SUB $1, R5
	CMP $1, R5
	BGE coefficient8Loop
coefficient8Done:
	FMOVQ F8, 0(R1)
	FMOVQ F9, 16(R1)
	FMOVQ F10, 32(R1)
	FMOVQ F11, 48(R1)
	FMOVQ F12, 64(R1)
	FMOVQ F13, 80(R1)
	FMOVQ F14, 96(R1)
	FMOVQ F15, 112(R1)
	ADD $128, R1
	ADD $128, R2
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 16(R25), F2
	FMOVQ 16(R25), F3
	MOVD coefficients+24(FP), R6
	MOVD count+32(FP), R7
	CMP $1, R7
	BLT coefficient2Done
coefficient2Loop:
	VLD1R.P 8(R6), [V4.D2]
	WORD $0x4ea41c85 // orr v5.16b, v4.16b, v4.16b
	WORD $0x4ea41c84 // orr v4.16b, v4.16b, v4.16b
	WORD $0x4e60cc45 // fmla v5.2d, v2.2d, v0.2d
	WORD $0x4e61cc64 // fmla v4.2d, v3.2d, v1.2d
	WORD $0x4ea51ca2 // orr v2.16b, v5.16b, v5.16b
	WORD $0x4ea41c83 // orr v3.16b, v4.16b, v4.16b
	SUB $1, R7
	CMP $1, R7
	BGE coefficient2Loop
coefficient2Done:
	FMOVQ F2, 0(R1)
	FMOVQ F3, 16(R1)
	ADD $32, R1
	ADD $32, R2
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	RET

// func sumVector(n int, x *float64) float64
TEXT ·sumVector(SB), NOSPLIT, $0-24
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD x+8(FP), R1
	FMOVQ 16(R25), F0
	FMOVQ 16(R25), F1
	FMOVQ 16(R25), F2
	FMOVQ 16(R25), F3
	FMOVQ 16(R25), F4
	FMOVQ 16(R25), F5
	FMOVQ 16(R25), F6
	FMOVQ 16(R25), F7
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVQ 0(R1), F8
	FMOVQ 16(R1), F9
	FMOVQ 32(R1), F10
	FMOVQ 48(R1), F11
	FMOVQ 64(R1), F12
	FMOVQ 80(R1), F13
	FMOVQ 96(R1), F14
	FMOVQ 112(R1), F15
	WORD $0x4e68d400 // fadd v0.2d, v0.2d, v8.2d
	WORD $0x4e69d421 // fadd v1.2d, v1.2d, v9.2d
	WORD $0x4e6ad442 // fadd v2.2d, v2.2d, v10.2d
	WORD $0x4e6bd463 // fadd v3.2d, v3.2d, v11.2d
	WORD $0x4e6cd484 // fadd v4.2d, v4.2d, v12.2d
	WORD $0x4e6dd4a5 // fadd v5.2d, v5.2d, v13.2d
	WORD $0x4e6ed4c6 // fadd v6.2d, v6.2d, v14.2d
	WORD $0x4e6fd4e7 // fadd v7.2d, v7.2d, v15.2d
	ADD $128, R1
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVQ 0(R1), F8
	FMOVQ 16(R1), F9
	WORD $0x4e68d400 // fadd v0.2d, v0.2d, v8.2d
	WORD $0x4e69d421 // fadd v1.2d, v1.2d, v9.2d
	ADD $32, R1
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	WORD $0x4e62d400 // fadd v0.2d, v0.2d, v2.2d
	WORD $0x4e63d421 // fadd v1.2d, v1.2d, v3.2d
	WORD $0x4e66d482 // fadd v2.2d, v4.2d, v6.2d
	WORD $0x4e67d4a3 // fadd v3.2d, v5.2d, v7.2d
	WORD $0x4e62d400 // fadd v0.2d, v0.2d, v2.2d
	WORD $0x4e63d421 // fadd v1.2d, v1.2d, v3.2d
	WORD $0x4e61d400 // fadd v0.2d, v0.2d, v1.2d
	WORD $0x6e60d400 // faddp v0.2d, v0.2d, v0.2d
	FMOVD F0, ret+16(FP)
	RET

// func dotVector(n int, x *float64, y *float64) float64
TEXT ·dotVector(SB), NOSPLIT, $0-32
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD x+8(FP), R1
	MOVD y+16(FP), R2
	FMOVQ 16(R25), F0
	FMOVQ 16(R25), F1
	FMOVQ 16(R25), F2
	FMOVQ 16(R25), F3
	FMOVQ 16(R25), F4
	FMOVQ 16(R25), F5
	FMOVQ 16(R25), F6
	FMOVQ 16(R25), F7
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVQ 0(R1), F8
	FMOVQ 16(R1), F9
	FMOVQ 32(R1), F10
	FMOVQ 48(R1), F11
	FMOVQ 64(R1), F12
	FMOVQ 80(R1), F13
	FMOVQ 96(R1), F14
	FMOVQ 112(R1), F15
	FMOVQ 0(R2), F16
	FMOVQ 16(R2), F17
	FMOVQ 32(R2), F18
	FMOVQ 48(R2), F19
	FMOVQ 64(R2), F20
	FMOVQ 80(R2), F21
	FMOVQ 96(R2), F22
	FMOVQ 112(R2), F23
	WORD $0x4e70cd00 // fmla v0.2d, v8.2d, v16.2d
	WORD $0x4e71cd21 // fmla v1.2d, v9.2d, v17.2d
	WORD $0x4e72cd42 // fmla v2.2d, v10.2d, v18.2d
	WORD $0x4e73cd63 // fmla v3.2d, v11.2d, v19.2d
	WORD $0x4e74cd84 // fmla v4.2d, v12.2d, v20.2d
	WORD $0x4e75cda5 // fmla v5.2d, v13.2d, v21.2d
	WORD $0x4e76cdc6 // fmla v6.2d, v14.2d, v22.2d
	WORD $0x4e77cde7 // fmla v7.2d, v15.2d, v23.2d
	ADD $128, R1
	ADD $128, R2
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVQ 0(R1), F8
	FMOVQ 16(R1), F9
	FMOVQ 0(R2), F10
	FMOVQ 16(R2), F11
	WORD $0x4e6acd00 // fmla v0.2d, v8.2d, v10.2d
	WORD $0x4e6bcd21 // fmla v1.2d, v9.2d, v11.2d
	ADD $32, R1
	ADD $32, R2
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	WORD $0x4e62d400 // fadd v0.2d, v0.2d, v2.2d
	WORD $0x4e63d421 // fadd v1.2d, v1.2d, v3.2d
	WORD $0x4e66d482 // fadd v2.2d, v4.2d, v6.2d
	WORD $0x4e67d4a3 // fadd v3.2d, v5.2d, v7.2d
	WORD $0x4e62d400 // fadd v0.2d, v0.2d, v2.2d
	WORD $0x4e63d421 // fadd v1.2d, v1.2d, v3.2d
	WORD $0x4e61d400 // fadd v0.2d, v0.2d, v1.2d
	WORD $0x6e60d400 // faddp v0.2d, v0.2d, v0.2d
	FMOVD F0, ret+24(FP)
	RET

// func squaredDistanceVector(n int, counts *int32, y *float64) float64
TEXT ·squaredDistanceVector(SB), NOSPLIT, $0-32
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD counts+8(FP), R1
	MOVD y+16(FP), R2
	FMOVQ 16(R25), F0
	FMOVQ 16(R25), F1
	FMOVQ 16(R25), F2
	FMOVQ 16(R25), F3
	FMOVQ 16(R25), F4
	FMOVQ 16(R25), F5
	FMOVQ 16(R25), F6
	FMOVQ 16(R25), F7
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVD 0(R1), F8
	WORD $0x0f20a508 // sxtl v8.2d, v8.2s
	WORD $0x4e61d908 // scvtf v8.2d, v8.2d
	FMOVD 8(R1), F9
	WORD $0x0f20a529 // sxtl v9.2d, v9.2s
	WORD $0x4e61d929 // scvtf v9.2d, v9.2d
	FMOVD 16(R1), F10
	WORD $0x0f20a54a // sxtl v10.2d, v10.2s
	WORD $0x4e61d94a // scvtf v10.2d, v10.2d
	FMOVD 24(R1), F11
	WORD $0x0f20a56b // sxtl v11.2d, v11.2s
	WORD $0x4e61d96b // scvtf v11.2d, v11.2d
	FMOVD 32(R1), F12
	WORD $0x0f20a58c // sxtl v12.2d, v12.2s
	WORD $0x4e61d98c // scvtf v12.2d, v12.2d
	FMOVD 40(R1), F13
	WORD $0x0f20a5ad // sxtl v13.2d, v13.2s
	WORD $0x4e61d9ad // scvtf v13.2d, v13.2d
	FMOVD 48(R1), F14
	WORD $0x0f20a5ce // sxtl v14.2d, v14.2s
	WORD $0x4e61d9ce // scvtf v14.2d, v14.2d
	FMOVD 56(R1), F15
	WORD $0x0f20a5ef // sxtl v15.2d, v15.2s
	WORD $0x4e61d9ef // scvtf v15.2d, v15.2d
	FMOVQ 0(R2), F16
	FMOVQ 16(R2), F17
	FMOVQ 32(R2), F18
	FMOVQ 48(R2), F19
	FMOVQ 64(R2), F20
	FMOVQ 80(R2), F21
	FMOVQ 96(R2), F22
	FMOVQ 112(R2), F23
	WORD $0x4ef0d508 // fsub v8.2d, v8.2d, v16.2d
	WORD $0x4ef1d529 // fsub v9.2d, v9.2d, v17.2d
	WORD $0x4ef2d54a // fsub v10.2d, v10.2d, v18.2d
	WORD $0x4ef3d56b // fsub v11.2d, v11.2d, v19.2d
	WORD $0x4ef4d58c // fsub v12.2d, v12.2d, v20.2d
	WORD $0x4ef5d5ad // fsub v13.2d, v13.2d, v21.2d
	WORD $0x4ef6d5ce // fsub v14.2d, v14.2d, v22.2d
	WORD $0x4ef7d5ef // fsub v15.2d, v15.2d, v23.2d
	WORD $0x4e68cd00 // fmla v0.2d, v8.2d, v8.2d
	WORD $0x4e69cd21 // fmla v1.2d, v9.2d, v9.2d
	WORD $0x4e6acd42 // fmla v2.2d, v10.2d, v10.2d
	WORD $0x4e6bcd63 // fmla v3.2d, v11.2d, v11.2d
	WORD $0x4e6ccd84 // fmla v4.2d, v12.2d, v12.2d
	WORD $0x4e6dcda5 // fmla v5.2d, v13.2d, v13.2d
	WORD $0x4e6ecdc6 // fmla v6.2d, v14.2d, v14.2d
	WORD $0x4e6fcde7 // fmla v7.2d, v15.2d, v15.2d
	ADD $64, R1
	ADD $128, R2
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVD 0(R1), F8
	WORD $0x0f20a508 // sxtl v8.2d, v8.2s
	WORD $0x4e61d908 // scvtf v8.2d, v8.2d
	FMOVD 8(R1), F9
	WORD $0x0f20a529 // sxtl v9.2d, v9.2s
	WORD $0x4e61d929 // scvtf v9.2d, v9.2d
	FMOVQ 0(R2), F10
	FMOVQ 16(R2), F11
	WORD $0x4eead508 // fsub v8.2d, v8.2d, v10.2d
	WORD $0x4eebd529 // fsub v9.2d, v9.2d, v11.2d
	WORD $0x4e68cd00 // fmla v0.2d, v8.2d, v8.2d
	WORD $0x4e69cd21 // fmla v1.2d, v9.2d, v9.2d
	ADD $16, R1
	ADD $32, R2
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	WORD $0x4e62d400 // fadd v0.2d, v0.2d, v2.2d
	WORD $0x4e63d421 // fadd v1.2d, v1.2d, v3.2d
	WORD $0x4e66d482 // fadd v2.2d, v4.2d, v6.2d
	WORD $0x4e67d4a3 // fadd v3.2d, v5.2d, v7.2d
	WORD $0x4e62d400 // fadd v0.2d, v0.2d, v2.2d
	WORD $0x4e63d421 // fadd v1.2d, v1.2d, v3.2d
	WORD $0x4e61d400 // fadd v0.2d, v0.2d, v1.2d
	WORD $0x6e60d400 // faddp v0.2d, v0.2d, v0.2d
	FMOVD F0, ret+24(FP)
	RET

// func sumCountsVector(n int, counts *int32) float64
TEXT ·sumCountsVector(SB), NOSPLIT, $0-24
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD counts+8(FP), R1
	FMOVQ 16(R25), F0
	FMOVQ 16(R25), F1
	FMOVQ 16(R25), F2
	FMOVQ 16(R25), F3
	FMOVQ 16(R25), F4
	FMOVQ 16(R25), F5
	FMOVQ 16(R25), F6
	FMOVQ 16(R25), F7
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVD 0(R1), F8
	WORD $0x0f20a508 // sxtl v8.2d, v8.2s
	WORD $0x4e61d908 // scvtf v8.2d, v8.2d
	FMOVD 8(R1), F9
	WORD $0x0f20a529 // sxtl v9.2d, v9.2s
	WORD $0x4e61d929 // scvtf v9.2d, v9.2d
	FMOVD 16(R1), F10
	WORD $0x0f20a54a // sxtl v10.2d, v10.2s
	WORD $0x4e61d94a // scvtf v10.2d, v10.2d
	FMOVD 24(R1), F11
	WORD $0x0f20a56b // sxtl v11.2d, v11.2s
	WORD $0x4e61d96b // scvtf v11.2d, v11.2d
	FMOVD 32(R1), F12
	WORD $0x0f20a58c // sxtl v12.2d, v12.2s
	WORD $0x4e61d98c // scvtf v12.2d, v12.2d
	FMOVD 40(R1), F13
	WORD $0x0f20a5ad // sxtl v13.2d, v13.2s
	WORD $0x4e61d9ad // scvtf v13.2d, v13.2d
	FMOVD 48(R1), F14
	WORD $0x0f20a5ce // sxtl v14.2d, v14.2s
	WORD $0x4e61d9ce // scvtf v14.2d, v14.2d
	FMOVD 56(R1), F15
	WORD $0x0f20a5ef // sxtl v15.2d, v15.2s
	WORD $0x4e61d9ef // scvtf v15.2d, v15.2d
	WORD $0x4e68d400 // fadd v0.2d, v0.2d, v8.2d
	WORD $0x4e69d421 // fadd v1.2d, v1.2d, v9.2d
	WORD $0x4e6ad442 // fadd v2.2d, v2.2d, v10.2d
	WORD $0x4e6bd463 // fadd v3.2d, v3.2d, v11.2d
	WORD $0x4e6cd484 // fadd v4.2d, v4.2d, v12.2d
	WORD $0x4e6dd4a5 // fadd v5.2d, v5.2d, v13.2d
	WORD $0x4e6ed4c6 // fadd v6.2d, v6.2d, v14.2d
	WORD $0x4e6fd4e7 // fadd v7.2d, v7.2d, v15.2d
	ADD $64, R1
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVD 0(R1), F8
	WORD $0x0f20a508 // sxtl v8.2d, v8.2s
	WORD $0x4e61d908 // scvtf v8.2d, v8.2d
	FMOVD 8(R1), F9
	WORD $0x0f20a529 // sxtl v9.2d, v9.2s
	WORD $0x4e61d929 // scvtf v9.2d, v9.2d
	WORD $0x4e68d400 // fadd v0.2d, v0.2d, v8.2d
	WORD $0x4e69d421 // fadd v1.2d, v1.2d, v9.2d
	ADD $16, R1
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	WORD $0x4e62d400 // fadd v0.2d, v0.2d, v2.2d
	WORD $0x4e63d421 // fadd v1.2d, v1.2d, v3.2d
	WORD $0x4e66d482 // fadd v2.2d, v4.2d, v6.2d
	WORD $0x4e67d4a3 // fadd v3.2d, v5.2d, v7.2d
	WORD $0x4e62d400 // fadd v0.2d, v0.2d, v2.2d
	WORD $0x4e63d421 // fadd v1.2d, v1.2d, v3.2d
	WORD $0x4e61d400 // fadd v0.2d, v0.2d, v1.2d
	WORD $0x6e60d400 // faddp v0.2d, v0.2d, v0.2d
	FMOVD F0, ret+16(FP)
	RET

// func expVector(n int, dst *float64, x *float64)
TEXT ·expVector(SB), NOSPLIT, $0-24
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD x+16(FP), R2
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 32(R2), F2
	FMOVQ 48(R2), F3
	FMOVQ 64(R2), F4
	FMOVQ 80(R2), F5
	FMOVQ 96(R2), F6
	FMOVQ 112(R2), F7
	FMOVQ 32(R25), F8
	WORD $0x4e60f500 // fmax v0.2d, v8.2d, v0.2d
	WORD $0x4e61f501 // fmax v1.2d, v8.2d, v1.2d
	WORD $0x4e62f502 // fmax v2.2d, v8.2d, v2.2d
	WORD $0x4e63f503 // fmax v3.2d, v8.2d, v3.2d
	WORD $0x4e64f504 // fmax v4.2d, v8.2d, v4.2d
	WORD $0x4e65f505 // fmax v5.2d, v8.2d, v5.2d
	WORD $0x4e66f506 // fmax v6.2d, v8.2d, v6.2d
	WORD $0x4e67f507 // fmax v7.2d, v8.2d, v7.2d
	FMOVQ 48(R25), F8
	WORD $0x4ee0f500 // fmin v0.2d, v8.2d, v0.2d
	WORD $0x4ee1f501 // fmin v1.2d, v8.2d, v1.2d
	WORD $0x4ee2f502 // fmin v2.2d, v8.2d, v2.2d
	WORD $0x4ee3f503 // fmin v3.2d, v8.2d, v3.2d
	WORD $0x4ee4f504 // fmin v4.2d, v8.2d, v4.2d
	WORD $0x4ee5f505 // fmin v5.2d, v8.2d, v5.2d
	WORD $0x4ee6f506 // fmin v6.2d, v8.2d, v6.2d
	WORD $0x4ee7f507 // fmin v7.2d, v8.2d, v7.2d
	FMOVQ 64(R25), F8
	FMOVQ 80(R25), F9
	WORD $0x4e68cc09 // fmla v9.2d, v0.2d, v8.2d
	FMOVQ 80(R25), F10
	WORD $0x4e68cc2a // fmla v10.2d, v1.2d, v8.2d
	FMOVQ 80(R25), F11
	WORD $0x4e68cc4b // fmla v11.2d, v2.2d, v8.2d
	FMOVQ 80(R25), F12
	WORD $0x4e68cc6c // fmla v12.2d, v3.2d, v8.2d
	FMOVQ 80(R25), F13
	WORD $0x4e68cc8d // fmla v13.2d, v4.2d, v8.2d
	FMOVQ 80(R25), F14
	WORD $0x4e68ccae // fmla v14.2d, v5.2d, v8.2d
	FMOVQ 80(R25), F15
	WORD $0x4e68cccf // fmla v15.2d, v6.2d, v8.2d
	FMOVQ 80(R25), F16
	WORD $0x4e68ccf0 // fmla v16.2d, v7.2d, v8.2d
	FMOVQ 80(R25), F8
	WORD $0x4ee8d531 // fsub v17.2d, v9.2d, v8.2d
	WORD $0x4ee8d552 // fsub v18.2d, v10.2d, v8.2d
	WORD $0x4ee8d573 // fsub v19.2d, v11.2d, v8.2d
	WORD $0x4ee8d594 // fsub v20.2d, v12.2d, v8.2d
	WORD $0x4ee8d5b5 // fsub v21.2d, v13.2d, v8.2d
	WORD $0x4ee8d5d6 // fsub v22.2d, v14.2d, v8.2d
	WORD $0x4ee8d5f7 // fsub v23.2d, v15.2d, v8.2d
	WORD $0x4ee8d608 // fsub v8.2d, v16.2d, v8.2d
	FMOVQ 96(R25), F24
	WORD $0x4ef8ce20 // fmls v0.2d, v17.2d, v24.2d
	WORD $0x4ef8ce41 // fmls v1.2d, v18.2d, v24.2d
	WORD $0x4ef8ce62 // fmls v2.2d, v19.2d, v24.2d
	WORD $0x4ef8ce83 // fmls v3.2d, v20.2d, v24.2d
	WORD $0x4ef8cea4 // fmls v4.2d, v21.2d, v24.2d
	WORD $0x4ef8cec5 // fmls v5.2d, v22.2d, v24.2d
	WORD $0x4ef8cee6 // fmls v6.2d, v23.2d, v24.2d
	WORD $0x4ef8cd07 // fmls v7.2d, v8.2d, v24.2d
	FMOVQ 112(R25), F24
	WORD $0x4ef8ce20 // fmls v0.2d, v17.2d, v24.2d
	WORD $0x4ef8ce41 // fmls v1.2d, v18.2d, v24.2d
	WORD $0x4ef8ce62 // fmls v2.2d, v19.2d, v24.2d
	WORD $0x4ef8ce83 // fmls v3.2d, v20.2d, v24.2d
	WORD $0x4ef8cea4 // fmls v4.2d, v21.2d, v24.2d
	WORD $0x4ef8cec5 // fmls v5.2d, v22.2d, v24.2d
	WORD $0x4ef8cee6 // fmls v6.2d, v23.2d, v24.2d
	WORD $0x4ef8cd07 // fmls v7.2d, v8.2d, v24.2d
	FMOVQ 128(R25), F8
	FMOVQ 144(R25), F17
	WORD $0x4e60cd11 // fmla v17.2d, v8.2d, v0.2d
	FMOVQ 144(R25), F18
	WORD $0x4e61cd12 // fmla v18.2d, v8.2d, v1.2d
	FMOVQ 144(R25), F19
	WORD $0x4e62cd13 // fmla v19.2d, v8.2d, v2.2d
	FMOVQ 144(R25), F20
	WORD $0x4e63cd14 // fmla v20.2d, v8.2d, v3.2d
	FMOVQ 144(R25), F21
	WORD $0x4e64cd15 // fmla v21.2d, v8.2d, v4.2d
	FMOVQ 144(R25), F22
	WORD $0x4e65cd16 // fmla v22.2d, v8.2d, v5.2d
	FMOVQ 144(R25), F23
	WORD $0x4e66cd17 // fmla v23.2d, v8.2d, v6.2d
	FMOVQ 144(R25), F24
	WORD $0x4e67cd18 // fmla v24.2d, v8.2d, v7.2d
	FMOVQ 160(R25), F8
	WORD $0x4e60ce28 // fmla v8.2d, v17.2d, v0.2d
	FMOVQ 160(R25), F17
	WORD $0x4e61ce51 // fmla v17.2d, v18.2d, v1.2d
	FMOVQ 160(R25), F18
	WORD $0x4e62ce72 // fmla v18.2d, v19.2d, v2.2d
	FMOVQ 160(R25), F19
	WORD $0x4e63ce93 // fmla v19.2d, v20.2d, v3.2d
	FMOVQ 160(R25), F20
	WORD $0x4e64ceb4 // fmla v20.2d, v21.2d, v4.2d
	FMOVQ 160(R25), F21
	WORD $0x4e65ced5 // fmla v21.2d, v22.2d, v5.2d
	FMOVQ 160(R25), F22
	WORD $0x4e66cef6 // fmla v22.2d, v23.2d, v6.2d
	FMOVQ 160(R25), F23
	WORD $0x4e67cf17 // fmla v23.2d, v24.2d, v7.2d
	FMOVQ 176(R25), F24
	WORD $0x4e60cd18 // fmla v24.2d, v8.2d, v0.2d
	FMOVQ 176(R25), F8
	WORD $0x4e61ce28 // fmla v8.2d, v17.2d, v1.2d
	FMOVQ 176(R25), F17
	WORD $0x4e62ce51 // fmla v17.2d, v18.2d, v2.2d
	FMOVQ 176(R25), F18
	WORD $0x4e63ce72 // fmla v18.2d, v19.2d, v3.2d
	FMOVQ 176(R25), F19
	WORD $0x4e64ce93 // fmla v19.2d, v20.2d, v4.2d
	FMOVQ 176(R25), F20
	WORD $0x4e65ceb4 // fmla v20.2d, v21.2d, v5.2d
	FMOVQ 176(R25), F21
	WORD $0x4e66ced5 // fmla v21.2d, v22.2d, v6.2d
	FMOVQ 176(R25), F22
	WORD $0x4e67cef6 // fmla v22.2d, v23.2d, v7.2d
	FMOVQ 192(R25), F23
	WORD $0x4e60cf17 // fmla v23.2d, v24.2d, v0.2d
	FMOVQ 192(R25), F24
	WORD $0x4e61cd18 // fmla v24.2d, v8.2d, v1.2d
	FMOVQ 192(R25), F8
	WORD $0x4e62ce28 // fmla v8.2d, v17.2d, v2.2d
	FMOVQ 192(R25), F17
	WORD $0x4e63ce51 // fmla v17.2d, v18.2d, v3.2d
	FMOVQ 192(R25), F18
	WORD $0x4e64ce72 // fmla v18.2d, v19.2d, v4.2d
	FMOVQ 192(R25), F19
	WORD $0x4e65ce93 // fmla v19.2d, v20.2d, v5.2d
	FMOVQ 192(R25), F20
	WORD $0x4e66ceb4 // fmla v20.2d, v21.2d, v6.2d
	FMOVQ 192(R25), F21
	WORD $0x4e67ced5 // fmla v21.2d, v22.2d, v7.2d
	FMOVQ 208(R25), F22
	WORD $0x4e60cef6 // fmla v22.2d, v23.2d, v0.2d
	FMOVQ 208(R25), F23
	WORD $0x4e61cf17 // fmla v23.2d, v24.2d, v1.2d
	FMOVQ 208(R25), F24
	WORD $0x4e62cd18 // fmla v24.2d, v8.2d, v2.2d
	FMOVQ 208(R25), F8
	WORD $0x4e63ce28 // fmla v8.2d, v17.2d, v3.2d
	FMOVQ 208(R25), F17
	WORD $0x4e64ce51 // fmla v17.2d, v18.2d, v4.2d
	FMOVQ 208(R25), F18
	WORD $0x4e65ce72 // fmla v18.2d, v19.2d, v5.2d
	FMOVQ 208(R25), F19
	WORD $0x4e66ce93 // fmla v19.2d, v20.2d, v6.2d
	FMOVQ 208(R25), F20
	WORD $0x4e67ceb4 // fmla v20.2d, v21.2d, v7.2d
	FMOVQ 224(R25), F21
	WORD $0x4e60ced5 // fmla v21.2d, v22.2d, v0.2d
	FMOVQ 224(R25), F22
	WORD $0x4e61cef6 // fmla v22.2d, v23.2d, v1.2d
	FMOVQ 224(R25), F23
	WORD $0x4e62cf17 // fmla v23.2d, v24.2d, v2.2d
	FMOVQ 224(R25), F24
	WORD $0x4e63cd18 // fmla v24.2d, v8.2d, v3.2d
	FMOVQ 224(R25), F8
	WORD $0x4e64ce28 // fmla v8.2d, v17.2d, v4.2d
	FMOVQ 224(R25), F17
	WORD $0x4e65ce51 // fmla v17.2d, v18.2d, v5.2d
	FMOVQ 224(R25), F18
	WORD $0x4e66ce72 // fmla v18.2d, v19.2d, v6.2d
	FMOVQ 224(R25), F19
	WORD $0x4e67ce93 // fmla v19.2d, v20.2d, v7.2d
	FMOVQ 240(R25), F20
	WORD $0x4e60ceb4 // fmla v20.2d, v21.2d, v0.2d
	FMOVQ 240(R25), F21
	WORD $0x4e61ced5 // fmla v21.2d, v22.2d, v1.2d
	FMOVQ 240(R25), F22
	WORD $0x4e62cef6 // fmla v22.2d, v23.2d, v2.2d
	FMOVQ 240(R25), F23
	WORD $0x4e63cf17 // fmla v23.2d, v24.2d, v3.2d
	FMOVQ 240(R25), F24
	WORD $0x4e64cd18 // fmla v24.2d, v8.2d, v4.2d
	FMOVQ 240(R25), F8
	WORD $0x4e65ce28 // fmla v8.2d, v17.2d, v5.2d
	FMOVQ 240(R25), F17
	WORD $0x4e66ce51 // fmla v17.2d, v18.2d, v6.2d
	FMOVQ 240(R25), F18
	WORD $0x4e67ce72 // fmla v18.2d, v19.2d, v7.2d
	FMOVQ 256(R25), F19
	WORD $0x4e60ce93 // fmla v19.2d, v20.2d, v0.2d
	FMOVQ 256(R25), F20
	WORD $0x4e61ceb4 // fmla v20.2d, v21.2d, v1.2d
	FMOVQ 256(R25), F21
	WORD $0x4e62ced5 // fmla v21.2d, v22.2d, v2.2d
	FMOVQ 256(R25), F22
	WORD $0x4e63cef6 // fmla v22.2d, v23.2d, v3.2d
	FMOVQ 256(R25), F23
	WORD $0x4e64cf17 // fmla v23.2d, v24.2d, v4.2d
	FMOVQ 256(R25), F24
	WORD $0x4e65cd18 // fmla v24.2d, v8.2d, v5.2d
	FMOVQ 256(R25), F8
	WORD $0x4e66ce28 // fmla v8.2d, v17.2d, v6.2d
	FMOVQ 256(R25), F17
	WORD $0x4e67ce51 // fmla v17.2d, v18.2d, v7.2d
	FMOVQ 272(R25), F18
	WORD $0x4e60ce72 // fmla v18.2d, v19.2d, v0.2d
	FMOVQ 272(R25), F19
	WORD $0x4e61ce93 // fmla v19.2d, v20.2d, v1.2d
	FMOVQ 272(R25), F20
	WORD $0x4e62ceb4 // fmla v20.2d, v21.2d, v2.2d
	FMOVQ 272(R25), F21
	WORD $0x4e63ced5 // fmla v21.2d, v22.2d, v3.2d
	FMOVQ 272(R25), F22
	WORD $0x4e64cef6 // fmla v22.2d, v23.2d, v4.2d
	FMOVQ 272(R25), F23
	WORD $0x4e65cf17 // fmla v23.2d, v24.2d, v5.2d
	FMOVQ 272(R25), F24
	WORD $0x4e66cd18 // fmla v24.2d, v8.2d, v6.2d
	FMOVQ 272(R25), F8
	WORD $0x4e67ce28 // fmla v8.2d, v17.2d, v7.2d
	FMOVQ 288(R25), F17
	WORD $0x4e60ce51 // fmla v17.2d, v18.2d, v0.2d
	FMOVQ 288(R25), F18
	WORD $0x4e61ce72 // fmla v18.2d, v19.2d, v1.2d
	FMOVQ 288(R25), F19
	WORD $0x4e62ce93 // fmla v19.2d, v20.2d, v2.2d
	FMOVQ 288(R25), F20
	WORD $0x4e63ceb4 // fmla v20.2d, v21.2d, v3.2d
	FMOVQ 288(R25), F21
	WORD $0x4e64ced5 // fmla v21.2d, v22.2d, v4.2d
	FMOVQ 288(R25), F22
	WORD $0x4e65cef6 // fmla v22.2d, v23.2d, v5.2d
	FMOVQ 288(R25), F23
	WORD $0x4e66cf17 // fmla v23.2d, v24.2d, v6.2d
	FMOVQ 288(R25), F24
	WORD $0x4e67cd18 // fmla v24.2d, v8.2d, v7.2d
	FMOVQ 304(R25), F8
	WORD $0x4e60ce28 // fmla v8.2d, v17.2d, v0.2d
	FMOVQ 304(R25), F17
	WORD $0x4e61ce51 // fmla v17.2d, v18.2d, v1.2d
	FMOVQ 304(R25), F18
	WORD $0x4e62ce72 // fmla v18.2d, v19.2d, v2.2d
	FMOVQ 304(R25), F19
	WORD $0x4e63ce93 // fmla v19.2d, v20.2d, v3.2d
	FMOVQ 304(R25), F20
	WORD $0x4e64ceb4 // fmla v20.2d, v21.2d, v4.2d
	FMOVQ 304(R25), F21
	WORD $0x4e65ced5 // fmla v21.2d, v22.2d, v5.2d
	FMOVQ 304(R25), F22
	WORD $0x4e66cef6 // fmla v22.2d, v23.2d, v6.2d
	FMOVQ 304(R25), F23
	WORD $0x4e67cf17 // fmla v23.2d, v24.2d, v7.2d
	FMOVQ 320(R25), F24
	WORD $0x4e60cd18 // fmla v24.2d, v8.2d, v0.2d
	FMOVQ 320(R25), F8
	WORD $0x4e61ce28 // fmla v8.2d, v17.2d, v1.2d
	FMOVQ 320(R25), F17
	WORD $0x4e62ce51 // fmla v17.2d, v18.2d, v2.2d
	FMOVQ 320(R25), F18
	WORD $0x4e63ce72 // fmla v18.2d, v19.2d, v3.2d
	FMOVQ 320(R25), F19
	WORD $0x4e64ce93 // fmla v19.2d, v20.2d, v4.2d
	FMOVQ 320(R25), F20
	WORD $0x4e65ceb4 // fmla v20.2d, v21.2d, v5.2d
	FMOVQ 320(R25), F21
	WORD $0x4e66ced5 // fmla v21.2d, v22.2d, v6.2d
	FMOVQ 320(R25), F22
	WORD $0x4e67cef6 // fmla v22.2d, v23.2d, v7.2d
	FMOVQ 320(R25), F23
	WORD $0x4e60cf17 // fmla v23.2d, v24.2d, v0.2d
	FMOVQ 320(R25), F0
	WORD $0x4e61cd00 // fmla v0.2d, v8.2d, v1.2d
	FMOVQ 320(R25), F1
	WORD $0x4e62ce21 // fmla v1.2d, v17.2d, v2.2d
	FMOVQ 320(R25), F2
	WORD $0x4e63ce42 // fmla v2.2d, v18.2d, v3.2d
	FMOVQ 320(R25), F3
	WORD $0x4e64ce63 // fmla v3.2d, v19.2d, v4.2d
	FMOVQ 320(R25), F4
	WORD $0x4e65ce84 // fmla v4.2d, v20.2d, v5.2d
	FMOVQ 320(R25), F5
	WORD $0x4e66cea5 // fmla v5.2d, v21.2d, v6.2d
	FMOVQ 320(R25), F6
	WORD $0x4e67cec6 // fmla v6.2d, v22.2d, v7.2d
	WORD $0x6f7f0527 // ushr v7.2d, v9.2d, #1
	WORD $0x6f7f0548 // ushr v8.2d, v10.2d, #1
	WORD $0x6f7f0571 // ushr v17.2d, v11.2d, #1
	WORD $0x6f7f0592 // ushr v18.2d, v12.2d, #1
	WORD $0x6f7f05b3 // ushr v19.2d, v13.2d, #1
	WORD $0x6f7f05d4 // ushr v20.2d, v14.2d, #1
	WORD $0x6f7f05f5 // ushr v21.2d, v15.2d, #1
	WORD $0x6f7f0616 // ushr v22.2d, v16.2d, #1
	WORD $0x6ee78529 // sub v9.2d, v9.2d, v7.2d
	WORD $0x6ee8854a // sub v10.2d, v10.2d, v8.2d
	WORD $0x6ef1856b // sub v11.2d, v11.2d, v17.2d
	WORD $0x6ef2858c // sub v12.2d, v12.2d, v18.2d
	WORD $0x6ef385ad // sub v13.2d, v13.2d, v19.2d
	WORD $0x6ef485ce // sub v14.2d, v14.2d, v20.2d
	WORD $0x6ef585ef // sub v15.2d, v15.2d, v21.2d
	WORD $0x6ef68610 // sub v16.2d, v16.2d, v22.2d
	WORD $0x4f7454e7 // shl v7.2d, v7.2d, #52
	WORD $0x4f745508 // shl v8.2d, v8.2d, #52
	WORD $0x4f745631 // shl v17.2d, v17.2d, #52
	WORD $0x4f745652 // shl v18.2d, v18.2d, #52
	WORD $0x4f745673 // shl v19.2d, v19.2d, #52
	WORD $0x4f745694 // shl v20.2d, v20.2d, #52
	WORD $0x4f7456b5 // shl v21.2d, v21.2d, #52
	WORD $0x4f7456d6 // shl v22.2d, v22.2d, #52
	WORD $0x6e67dee7 // fmul v7.2d, v23.2d, v7.2d
	WORD $0x6e68dc00 // fmul v0.2d, v0.2d, v8.2d
	WORD $0x6e71dc21 // fmul v1.2d, v1.2d, v17.2d
	WORD $0x6e72dc42 // fmul v2.2d, v2.2d, v18.2d
	WORD $0x6e73dc63 // fmul v3.2d, v3.2d, v19.2d
	WORD $0x6e74dc84 // fmul v4.2d, v4.2d, v20.2d
	WORD $0x6e75dca5 // fmul v5.2d, v5.2d, v21.2d
	WORD $0x6e76dcc6 // fmul v6.2d, v6.2d, v22.2d
	WORD $0x4f745528 // shl v8.2d, v9.2d, #52
	WORD $0x4f745549 // shl v9.2d, v10.2d, #52
	WORD $0x4f74556a // shl v10.2d, v11.2d, #52
	WORD $0x4f74558b // shl v11.2d, v12.2d, #52
	WORD $0x4f7455ac // shl v12.2d, v13.2d, #52
	WORD $0x4f7455cd // shl v13.2d, v14.2d, #52
	WORD $0x4f7455ee // shl v14.2d, v15.2d, #52
	WORD $0x4f74560f // shl v15.2d, v16.2d, #52
	WORD $0x6e68dce7 // fmul v7.2d, v7.2d, v8.2d
	WORD $0x6e69dc00 // fmul v0.2d, v0.2d, v9.2d
	WORD $0x6e6adc21 // fmul v1.2d, v1.2d, v10.2d
	WORD $0x6e6bdc42 // fmul v2.2d, v2.2d, v11.2d
	WORD $0x6e6cdc63 // fmul v3.2d, v3.2d, v12.2d
	WORD $0x6e6ddc84 // fmul v4.2d, v4.2d, v13.2d
	WORD $0x6e6edca5 // fmul v5.2d, v5.2d, v14.2d
	WORD $0x6e6fdcc6 // fmul v6.2d, v6.2d, v15.2d
	FMOVQ F7, 0(R1)
	FMOVQ F0, 16(R1)
	FMOVQ F1, 32(R1)
	FMOVQ F2, 48(R1)
	FMOVQ F3, 64(R1)
	FMOVQ F4, 80(R1)
	FMOVQ F5, 96(R1)
	FMOVQ F6, 112(R1)
	ADD $128, R1
	ADD $128, R2
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 32(R25), F2
	WORD $0x4e60f440 // fmax v0.2d, v2.2d, v0.2d
	WORD $0x4e61f441 // fmax v1.2d, v2.2d, v1.2d
	FMOVQ 48(R25), F2
	WORD $0x4ee0f440 // fmin v0.2d, v2.2d, v0.2d
	WORD $0x4ee1f441 // fmin v1.2d, v2.2d, v1.2d
	FMOVQ 64(R25), F2
	FMOVQ 80(R25), F3
	WORD $0x4e62cc03 // fmla v3.2d, v0.2d, v2.2d
	FMOVQ 80(R25), F4
	WORD $0x4e62cc24 // fmla v4.2d, v1.2d, v2.2d
	FMOVQ 80(R25), F2
	WORD $0x4ee2d465 // fsub v5.2d, v3.2d, v2.2d
	WORD $0x4ee2d482 // fsub v2.2d, v4.2d, v2.2d
	FMOVQ 96(R25), F6
	WORD $0x4ee6cca0 // fmls v0.2d, v5.2d, v6.2d
	WORD $0x4ee6cc41 // fmls v1.2d, v2.2d, v6.2d
	FMOVQ 112(R25), F6
	WORD $0x4ee6cca0 // fmls v0.2d, v5.2d, v6.2d
	WORD $0x4ee6cc41 // fmls v1.2d, v2.2d, v6.2d
	FMOVQ 128(R25), F2
	FMOVQ 144(R25), F5
	WORD $0x4e60cc45 // fmla v5.2d, v2.2d, v0.2d
	FMOVQ 144(R25), F6
	WORD $0x4e61cc46 // fmla v6.2d, v2.2d, v1.2d
	FMOVQ 160(R25), F2
	WORD $0x4e60cca2 // fmla v2.2d, v5.2d, v0.2d
	FMOVQ 160(R25), F5
	WORD $0x4e61ccc5 // fmla v5.2d, v6.2d, v1.2d
	FMOVQ 176(R25), F6
	WORD $0x4e60cc46 // fmla v6.2d, v2.2d, v0.2d
	FMOVQ 176(R25), F2
	WORD $0x4e61cca2 // fmla v2.2d, v5.2d, v1.2d
	FMOVQ 192(R25), F5
	WORD $0x4e60ccc5 // fmla v5.2d, v6.2d, v0.2d
	FMOVQ 192(R25), F6
	WORD $0x4e61cc46 // fmla v6.2d, v2.2d, v1.2d
	FMOVQ 208(R25), F2
	WORD $0x4e60cca2 // fmla v2.2d, v5.2d, v0.2d
	FMOVQ 208(R25), F5
	WORD $0x4e61ccc5 // fmla v5.2d, v6.2d, v1.2d
	FMOVQ 224(R25), F6
	WORD $0x4e60cc46 // fmla v6.2d, v2.2d, v0.2d
	FMOVQ 224(R25), F2
	WORD $0x4e61cca2 // fmla v2.2d, v5.2d, v1.2d
	FMOVQ 240(R25), F5
	WORD $0x4e60ccc5 // fmla v5.2d, v6.2d, v0.2d
	FMOVQ 240(R25), F6
	WORD $0x4e61cc46 // fmla v6.2d, v2.2d, v1.2d
	FMOVQ 256(R25), F2
	WORD $0x4e60cca2 // fmla v2.2d, v5.2d, v0.2d
	FMOVQ 256(R25), F5
	WORD $0x4e61ccc5 // fmla v5.2d, v6.2d, v1.2d
	FMOVQ 272(R25), F6
	WORD $0x4e60cc46 // fmla v6.2d, v2.2d, v0.2d
	FMOVQ 272(R25), F2
	WORD $0x4e61cca2 // fmla v2.2d, v5.2d, v1.2d
	FMOVQ 288(R25), F5
	WORD $0x4e60ccc5 // fmla v5.2d, v6.2d, v0.2d
	FMOVQ 288(R25), F6
	WORD $0x4e61cc46 // fmla v6.2d, v2.2d, v1.2d
	FMOVQ 304(R25), F2
	WORD $0x4e60cca2 // fmla v2.2d, v5.2d, v0.2d
	FMOVQ 304(R25), F5
	WORD $0x4e61ccc5 // fmla v5.2d, v6.2d, v1.2d
	FMOVQ 320(R25), F6
	WORD $0x4e60cc46 // fmla v6.2d, v2.2d, v0.2d
	FMOVQ 320(R25), F2
	WORD $0x4e61cca2 // fmla v2.2d, v5.2d, v1.2d
	FMOVQ 320(R25), F5
	WORD $0x4e60ccc5 // fmla v5.2d, v6.2d, v0.2d
	FMOVQ 320(R25), F0
	WORD $0x4e61cc40 // fmla v0.2d, v2.2d, v1.2d
	WORD $0x6f7f0461 // ushr v1.2d, v3.2d, #1
	WORD $0x6f7f0482 // ushr v2.2d, v4.2d, #1
	WORD $0x6ee18463 // sub v3.2d, v3.2d, v1.2d
	WORD $0x6ee28484 // sub v4.2d, v4.2d, v2.2d
	WORD $0x4f745421 // shl v1.2d, v1.2d, #52
	WORD $0x4f745442 // shl v2.2d, v2.2d, #52
	WORD $0x6e61dca1 // fmul v1.2d, v5.2d, v1.2d
	WORD $0x6e62dc00 // fmul v0.2d, v0.2d, v2.2d
	WORD $0x4f745462 // shl v2.2d, v3.2d, #52
	WORD $0x4f745483 // shl v3.2d, v4.2d, #52
	WORD $0x6e62dc21 // fmul v1.2d, v1.2d, v2.2d
	WORD $0x6e63dc00 // fmul v0.2d, v0.2d, v3.2d
	FMOVQ F1, 0(R1)
	FMOVQ F0, 16(R1)
	ADD $32, R1
	ADD $32, R2
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	RET

// func logisticVector(n int, dst *float64, x *float64)
TEXT ·logisticVector(SB), NOSPLIT, $0-24
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD x+16(FP), R2
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 32(R2), F2
	FMOVQ 48(R2), F3
	FMOVQ 64(R2), F4
	FMOVQ 80(R2), F5
	FMOVQ 96(R2), F6
	FMOVQ 112(R2), F7
	FMOVQ 336(R25), F8
	WORD $0x6e201d00 // eor v0.16b, v8.16b, v0.16b
	WORD $0x6e211d01 // eor v1.16b, v8.16b, v1.16b
	WORD $0x6e221d02 // eor v2.16b, v8.16b, v2.16b
	WORD $0x6e231d03 // eor v3.16b, v8.16b, v3.16b
	WORD $0x6e241d04 // eor v4.16b, v8.16b, v4.16b
	WORD $0x6e251d05 // eor v5.16b, v8.16b, v5.16b
	WORD $0x6e261d06 // eor v6.16b, v8.16b, v6.16b
	WORD $0x6e271d07 // eor v7.16b, v8.16b, v7.16b
	FMOVQ 32(R25), F8
	WORD $0x4e60f500 // fmax v0.2d, v8.2d, v0.2d
	WORD $0x4e61f501 // fmax v1.2d, v8.2d, v1.2d
	WORD $0x4e62f502 // fmax v2.2d, v8.2d, v2.2d
	WORD $0x4e63f503 // fmax v3.2d, v8.2d, v3.2d
	WORD $0x4e64f504 // fmax v4.2d, v8.2d, v4.2d
	WORD $0x4e65f505 // fmax v5.2d, v8.2d, v5.2d
	WORD $0x4e66f506 // fmax v6.2d, v8.2d, v6.2d
	WORD $0x4e67f507 // fmax v7.2d, v8.2d, v7.2d
	FMOVQ 48(R25), F8
	WORD $0x4ee0f500 // fmin v0.2d, v8.2d, v0.2d
	WORD $0x4ee1f501 // fmin v1.2d, v8.2d, v1.2d
	WORD $0x4ee2f502 // fmin v2.2d, v8.2d, v2.2d
	WORD $0x4ee3f503 // fmin v3.2d, v8.2d, v3.2d
	WORD $0x4ee4f504 // fmin v4.2d, v8.2d, v4.2d
	WORD $0x4ee5f505 // fmin v5.2d, v8.2d, v5.2d
	WORD $0x4ee6f506 // fmin v6.2d, v8.2d, v6.2d
	WORD $0x4ee7f507 // fmin v7.2d, v8.2d, v7.2d
	FMOVQ 64(R25), F8
	FMOVQ 80(R25), F9
	WORD $0x4e68cc09 // fmla v9.2d, v0.2d, v8.2d
	FMOVQ 80(R25), F10
	WORD $0x4e68cc2a // fmla v10.2d, v1.2d, v8.2d
	FMOVQ 80(R25), F11
	WORD $0x4e68cc4b // fmla v11.2d, v2.2d, v8.2d
	FMOVQ 80(R25), F12
	WORD $0x4e68cc6c // fmla v12.2d, v3.2d, v8.2d
	FMOVQ 80(R25), F13
	WORD $0x4e68cc8d // fmla v13.2d, v4.2d, v8.2d
	FMOVQ 80(R25), F14
	WORD $0x4e68ccae // fmla v14.2d, v5.2d, v8.2d
	FMOVQ 80(R25), F15
	WORD $0x4e68cccf // fmla v15.2d, v6.2d, v8.2d
	FMOVQ 80(R25), F16
	WORD $0x4e68ccf0 // fmla v16.2d, v7.2d, v8.2d
	FMOVQ 80(R25), F8
	WORD $0x4ee8d531 // fsub v17.2d, v9.2d, v8.2d
	WORD $0x4ee8d552 // fsub v18.2d, v10.2d, v8.2d
	WORD $0x4ee8d573 // fsub v19.2d, v11.2d, v8.2d
	WORD $0x4ee8d594 // fsub v20.2d, v12.2d, v8.2d
	WORD $0x4ee8d5b5 // fsub v21.2d, v13.2d, v8.2d
	WORD $0x4ee8d5d6 // fsub v22.2d, v14.2d, v8.2d
	WORD $0x4ee8d5f7 // fsub v23.2d, v15.2d, v8.2d
	WORD $0x4ee8d608 // fsub v8.2d, v16.2d, v8.2d
	FMOVQ 96(R25), F24
	WORD $0x4ef8ce20 // fmls v0.2d, v17.2d, v24.2d
	WORD $0x4ef8ce41 // fmls v1.2d, v18.2d, v24.2d
	WORD $0x4ef8ce62 // fmls v2.2d, v19.2d, v24.2d
	WORD $0x4ef8ce83 // fmls v3.2d, v20.2d, v24.2d
	WORD $0x4ef8cea4 // fmls v4.2d, v21.2d, v24.2d
	WORD $0x4ef8cec5 // fmls v5.2d, v22.2d, v24.2d
	WORD $0x4ef8cee6 // fmls v6.2d, v23.2d, v24.2d
	WORD $0x4ef8cd07 // fmls v7.2d, v8.2d, v24.2d
	FMOVQ 112(R25), F24
	WORD $0x4ef8ce20 // fmls v0.2d, v17.2d, v24.2d
	WORD $0x4ef8ce41 // fmls v1.2d, v18.2d, v24.2d
	WORD $0x4ef8ce62 // fmls v2.2d, v19.2d, v24.2d
	WORD $0x4ef8ce83 // fmls v3.2d, v20.2d, v24.2d
	WORD $0x4ef8cea4 // fmls v4.2d, v21.2d, v24.2d
	WORD $0x4ef8cec5 // fmls v5.2d, v22.2d, v24.2d
	WORD $0x4ef8cee6 // fmls v6.2d, v23.2d, v24.2d
	WORD $0x4ef8cd07 // fmls v7.2d, v8.2d, v24.2d
	FMOVQ 128(R25), F8
	FMOVQ 144(R25), F17
	WORD $0x4e60cd11 // fmla v17.2d, v8.2d, v0.2d
	FMOVQ 144(R25), F18
	WORD $0x4e61cd12 // fmla v18.2d, v8.2d, v1.2d
	FMOVQ 144(R25), F19
	WORD $0x4e62cd13 // fmla v19.2d, v8.2d, v2.2d
	FMOVQ 144(R25), F20
	WORD $0x4e63cd14 // fmla v20.2d, v8.2d, v3.2d
	FMOVQ 144(R25), F21
	WORD $0x4e64cd15 // fmla v21.2d, v8.2d, v4.2d
	FMOVQ 144(R25), F22
	WORD $0x4e65cd16 // fmla v22.2d, v8.2d, v5.2d
	FMOVQ 144(R25), F23
	WORD $0x4e66cd17 // fmla v23.2d, v8.2d, v6.2d
	FMOVQ 144(R25), F24
	WORD $0x4e67cd18 // fmla v24.2d, v8.2d, v7.2d
	FMOVQ 160(R25), F8
	WORD $0x4e60ce28 // fmla v8.2d, v17.2d, v0.2d
	FMOVQ 160(R25), F17
	WORD $0x4e61ce51 // fmla v17.2d, v18.2d, v1.2d
	FMOVQ 160(R25), F18
	WORD $0x4e62ce72 // fmla v18.2d, v19.2d, v2.2d
	FMOVQ 160(R25), F19
	WORD $0x4e63ce93 // fmla v19.2d, v20.2d, v3.2d
	FMOVQ 160(R25), F20
	WORD $0x4e64ceb4 // fmla v20.2d, v21.2d, v4.2d
	FMOVQ 160(R25), F21
	WORD $0x4e65ced5 // fmla v21.2d, v22.2d, v5.2d
	FMOVQ 160(R25), F22
	WORD $0x4e66cef6 // fmla v22.2d, v23.2d, v6.2d
	FMOVQ 160(R25), F23
	WORD $0x4e67cf17 // fmla v23.2d, v24.2d, v7.2d
	FMOVQ 176(R25), F24
	WORD $0x4e60cd18 // fmla v24.2d, v8.2d, v0.2d
	FMOVQ 176(R25), F8
	WORD $0x4e61ce28 // fmla v8.2d, v17.2d, v1.2d
	FMOVQ 176(R25), F17
	WORD $0x4e62ce51 // fmla v17.2d, v18.2d, v2.2d
	FMOVQ 176(R25), F18
	WORD $0x4e63ce72 // fmla v18.2d, v19.2d, v3.2d
	FMOVQ 176(R25), F19
	WORD $0x4e64ce93 // fmla v19.2d, v20.2d, v4.2d
	FMOVQ 176(R25), F20
	WORD $0x4e65ceb4 // fmla v20.2d, v21.2d, v5.2d
	FMOVQ 176(R25), F21
	WORD $0x4e66ced5 // fmla v21.2d, v22.2d, v6.2d
	FMOVQ 176(R25), F22
	WORD $0x4e67cef6 // fmla v22.2d, v23.2d, v7.2d
	FMOVQ 192(R25), F23
	WORD $0x4e60cf17 // fmla v23.2d, v24.2d, v0.2d
	FMOVQ 192(R25), F24
	WORD $0x4e61cd18 // fmla v24.2d, v8.2d, v1.2d
	FMOVQ 192(R25), F8
	WORD $0x4e62ce28 // fmla v8.2d, v17.2d, v2.2d
	FMOVQ 192(R25), F17
	WORD $0x4e63ce51 // fmla v17.2d, v18.2d, v3.2d
	FMOVQ 192(R25), F18
	WORD $0x4e64ce72 // fmla v18.2d, v19.2d, v4.2d
	FMOVQ 192(R25), F19
	WORD $0x4e65ce93 // fmla v19.2d, v20.2d, v5.2d
	FMOVQ 192(R25), F20
	WORD $0x4e66ceb4 // fmla v20.2d, v21.2d, v6.2d
	FMOVQ 192(R25), F21
	WORD $0x4e67ced5 // fmla v21.2d, v22.2d, v7.2d
	FMOVQ 208(R25), F22
	WORD $0x4e60cef6 // fmla v22.2d, v23.2d, v0.2d
	FMOVQ 208(R25), F23
	WORD $0x4e61cf17 // fmla v23.2d, v24.2d, v1.2d
	FMOVQ 208(R25), F24
	WORD $0x4e62cd18 // fmla v24.2d, v8.2d, v2.2d
	FMOVQ 208(R25), F8
	WORD $0x4e63ce28 // fmla v8.2d, v17.2d, v3.2d
	FMOVQ 208(R25), F17
	WORD $0x4e64ce51 // fmla v17.2d, v18.2d, v4.2d
	FMOVQ 208(R25), F18
	WORD $0x4e65ce72 // fmla v18.2d, v19.2d, v5.2d
	FMOVQ 208(R25), F19
	WORD $0x4e66ce93 // fmla v19.2d, v20.2d, v6.2d
	FMOVQ 208(R25), F20
	WORD $0x4e67ceb4 // fmla v20.2d, v21.2d, v7.2d
	FMOVQ 224(R25), F21
	WORD $0x4e60ced5 // fmla v21.2d, v22.2d, v0.2d
	FMOVQ 224(R25), F22
	WORD $0x4e61cef6 // fmla v22.2d, v23.2d, v1.2d
	FMOVQ 224(R25), F23
	WORD $0x4e62cf17 // fmla v23.2d, v24.2d, v2.2d
	FMOVQ 224(R25), F24
	WORD $0x4e63cd18 // fmla v24.2d, v8.2d, v3.2d
	FMOVQ 224(R25), F8
	WORD $0x4e64ce28 // fmla v8.2d, v17.2d, v4.2d
	FMOVQ 224(R25), F17
	WORD $0x4e65ce51 // fmla v17.2d, v18.2d, v5.2d
	FMOVQ 224(R25), F18
	WORD $0x4e66ce72 // fmla v18.2d, v19.2d, v6.2d
	FMOVQ 224(R25), F19
	WORD $0x4e67ce93 // fmla v19.2d, v20.2d, v7.2d
	FMOVQ 240(R25), F20
	WORD $0x4e60ceb4 // fmla v20.2d, v21.2d, v0.2d
	FMOVQ 240(R25), F21
	WORD $0x4e61ced5 // fmla v21.2d, v22.2d, v1.2d
	FMOVQ 240(R25), F22
	WORD $0x4e62cef6 // fmla v22.2d, v23.2d, v2.2d
	FMOVQ 240(R25), F23
	WORD $0x4e63cf17 // fmla v23.2d, v24.2d, v3.2d
	FMOVQ 240(R25), F24
	WORD $0x4e64cd18 // fmla v24.2d, v8.2d, v4.2d
	FMOVQ 240(R25), F8
	WORD $0x4e65ce28 // fmla v8.2d, v17.2d, v5.2d
	FMOVQ 240(R25), F17
	WORD $0x4e66ce51 // fmla v17.2d, v18.2d, v6.2d
	FMOVQ 240(R25), F18
	WORD $0x4e67ce72 // fmla v18.2d, v19.2d, v7.2d
	FMOVQ 256(R25), F19
	WORD $0x4e60ce93 // fmla v19.2d, v20.2d, v0.2d
	FMOVQ 256(R25), F20
	WORD $0x4e61ceb4 // fmla v20.2d, v21.2d, v1.2d
	FMOVQ 256(R25), F21
	WORD $0x4e62ced5 // fmla v21.2d, v22.2d, v2.2d
	FMOVQ 256(R25), F22
	WORD $0x4e63cef6 // fmla v22.2d, v23.2d, v3.2d
	FMOVQ 256(R25), F23
	WORD $0x4e64cf17 // fmla v23.2d, v24.2d, v4.2d
	FMOVQ 256(R25), F24
	WORD $0x4e65cd18 // fmla v24.2d, v8.2d, v5.2d
	FMOVQ 256(R25), F8
	WORD $0x4e66ce28 // fmla v8.2d, v17.2d, v6.2d
	FMOVQ 256(R25), F17
	WORD $0x4e67ce51 // fmla v17.2d, v18.2d, v7.2d
	FMOVQ 272(R25), F18
	WORD $0x4e60ce72 // fmla v18.2d, v19.2d, v0.2d
	FMOVQ 272(R25), F19
	WORD $0x4e61ce93 // fmla v19.2d, v20.2d, v1.2d
	FMOVQ 272(R25), F20
	WORD $0x4e62ceb4 // fmla v20.2d, v21.2d, v2.2d
	FMOVQ 272(R25), F21
	WORD $0x4e63ced5 // fmla v21.2d, v22.2d, v3.2d
	FMOVQ 272(R25), F22
	WORD $0x4e64cef6 // fmla v22.2d, v23.2d, v4.2d
	FMOVQ 272(R25), F23
	WORD $0x4e65cf17 // fmla v23.2d, v24.2d, v5.2d
	FMOVQ 272(R25), F24
	WORD $0x4e66cd18 // fmla v24.2d, v8.2d, v6.2d
	FMOVQ 272(R25), F8
	WORD $0x4e67ce28 // fmla v8.2d, v17.2d, v7.2d
	FMOVQ 288(R25), F17
	WORD $0x4e60ce51 // fmla v17.2d, v18.2d, v0.2d
	FMOVQ 288(R25), F18
	WORD $0x4e61ce72 // fmla v18.2d, v19.2d, v1.2d
	FMOVQ 288(R25), F19
	WORD $0x4e62ce93 // fmla v19.2d, v20.2d, v2.2d
	FMOVQ 288(R25), F20
	WORD $0x4e63ceb4 // fmla v20.2d, v21.2d, v3.2d
	FMOVQ 288(R25), F21
	WORD $0x4e64ced5 // fmla v21.2d, v22.2d, v4.2d
	FMOVQ 288(R25), F22
	WORD $0x4e65cef6 // fmla v22.2d, v23.2d, v5.2d
	FMOVQ 288(R25), F23
	WORD $0x4e66cf17 // fmla v23.2d, v24.2d, v6.2d
	FMOVQ 288(R25), F24
	WORD $0x4e67cd18 // fmla v24.2d, v8.2d, v7.2d
	FMOVQ 304(R25), F8
	WORD $0x4e60ce28 // fmla v8.2d, v17.2d, v0.2d
	FMOVQ 304(R25), F17
	WORD $0x4e61ce51 // fmla v17.2d, v18.2d, v1.2d
	FMOVQ 304(R25), F18
	WORD $0x4e62ce72 // fmla v18.2d, v19.2d, v2.2d
	FMOVQ 304(R25), F19
	WORD $0x4e63ce93 // fmla v19.2d, v20.2d, v3.2d
	FMOVQ 304(R25), F20
	WORD $0x4e64ceb4 // fmla v20.2d, v21.2d, v4.2d
	FMOVQ 304(R25), F21
	WORD $0x4e65ced5 // fmla v21.2d, v22.2d, v5.2d
	FMOVQ 304(R25), F22
	WORD $0x4e66cef6 // fmla v22.2d, v23.2d, v6.2d
	FMOVQ 304(R25), F23
	WORD $0x4e67cf17 // fmla v23.2d, v24.2d, v7.2d
	FMOVQ 320(R25), F24
	WORD $0x4e60cd18 // fmla v24.2d, v8.2d, v0.2d
	FMOVQ 320(R25), F8
	WORD $0x4e61ce28 // fmla v8.2d, v17.2d, v1.2d
	FMOVQ 320(R25), F17
	WORD $0x4e62ce51 // fmla v17.2d, v18.2d, v2.2d
	FMOVQ 320(R25), F18
	WORD $0x4e63ce72 // fmla v18.2d, v19.2d, v3.2d
	FMOVQ 320(R25), F19
	WORD $0x4e64ce93 // fmla v19.2d, v20.2d, v4.2d
	FMOVQ 320(R25), F20
	WORD $0x4e65ceb4 // fmla v20.2d, v21.2d, v5.2d
	FMOVQ 320(R25), F21
	WORD $0x4e66ced5 // fmla v21.2d, v22.2d, v6.2d
	FMOVQ 320(R25), F22
	WORD $0x4e67cef6 // fmla v22.2d, v23.2d, v7.2d
	FMOVQ 320(R25), F23
	WORD $0x4e60cf17 // fmla v23.2d, v24.2d, v0.2d
	FMOVQ 320(R25), F0
	WORD $0x4e61cd00 // fmla v0.2d, v8.2d, v1.2d
	FMOVQ 320(R25), F1
	WORD $0x4e62ce21 // fmla v1.2d, v17.2d, v2.2d
	FMOVQ 320(R25), F2
	WORD $0x4e63ce42 // fmla v2.2d, v18.2d, v3.2d
	FMOVQ 320(R25), F3
	WORD $0x4e64ce63 // fmla v3.2d, v19.2d, v4.2d
	FMOVQ 320(R25), F4
	WORD $0x4e65ce84 // fmla v4.2d, v20.2d, v5.2d
	FMOVQ 320(R25), F5
	WORD $0x4e66cea5 // fmla v5.2d, v21.2d, v6.2d
	FMOVQ 320(R25), F6
	WORD $0x4e67cec6 // fmla v6.2d, v22.2d, v7.2d
	WORD $0x6f7f0527 // ushr v7.2d, v9.2d, #1
	WORD $0x6f7f0548 // ushr v8.2d, v10.2d, #1
	WORD $0x6f7f0571 // ushr v17.2d, v11.2d, #1
	WORD $0x6f7f0592 // ushr v18.2d, v12.2d, #1
	WORD $0x6f7f05b3 // ushr v19.2d, v13.2d, #1
	WORD $0x6f7f05d4 // ushr v20.2d, v14.2d, #1
	WORD $0x6f7f05f5 // ushr v21.2d, v15.2d, #1
	WORD $0x6f7f0616 // ushr v22.2d, v16.2d, #1
	WORD $0x6ee78529 // sub v9.2d, v9.2d, v7.2d
	WORD $0x6ee8854a // sub v10.2d, v10.2d, v8.2d
	WORD $0x6ef1856b // sub v11.2d, v11.2d, v17.2d
	WORD $0x6ef2858c // sub v12.2d, v12.2d, v18.2d
	WORD $0x6ef385ad // sub v13.2d, v13.2d, v19.2d
	WORD $0x6ef485ce // sub v14.2d, v14.2d, v20.2d
	WORD $0x6ef585ef // sub v15.2d, v15.2d, v21.2d
	WORD $0x6ef68610 // sub v16.2d, v16.2d, v22.2d
	WORD $0x4f7454e7 // shl v7.2d, v7.2d, #52
	WORD $0x4f745508 // shl v8.2d, v8.2d, #52
	WORD $0x4f745631 // shl v17.2d, v17.2d, #52
	WORD $0x4f745652 // shl v18.2d, v18.2d, #52
	WORD $0x4f745673 // shl v19.2d, v19.2d, #52
	WORD $0x4f745694 // shl v20.2d, v20.2d, #52
	WORD $0x4f7456b5 // shl v21.2d, v21.2d, #52
	WORD $0x4f7456d6 // shl v22.2d, v22.2d, #52
	WORD $0x6e67dee7 // fmul v7.2d, v23.2d, v7.2d
	WORD $0x6e68dc00 // fmul v0.2d, v0.2d, v8.2d
	WORD $0x6e71dc21 // fmul v1.2d, v1.2d, v17.2d
	WORD $0x6e72dc42 // fmul v2.2d, v2.2d, v18.2d
	WORD $0x6e73dc63 // fmul v3.2d, v3.2d, v19.2d
	WORD $0x6e74dc84 // fmul v4.2d, v4.2d, v20.2d
	WORD $0x6e75dca5 // fmul v5.2d, v5.2d, v21.2d
	WORD $0x6e76dcc6 // fmul v6.2d, v6.2d, v22.2d
	WORD $0x4f745528 // shl v8.2d, v9.2d, #52
	WORD $0x4f745549 // shl v9.2d, v10.2d, #52
	WORD $0x4f74556a // shl v10.2d, v11.2d, #52
	WORD $0x4f74558b // shl v11.2d, v12.2d, #52
	WORD $0x4f7455ac // shl v12.2d, v13.2d, #52
	WORD $0x4f7455cd // shl v13.2d, v14.2d, #52
	WORD $0x4f7455ee // shl v14.2d, v15.2d, #52
	WORD $0x4f74560f // shl v15.2d, v16.2d, #52
	WORD $0x6e68dce7 // fmul v7.2d, v7.2d, v8.2d
	WORD $0x6e69dc00 // fmul v0.2d, v0.2d, v9.2d
	WORD $0x6e6adc21 // fmul v1.2d, v1.2d, v10.2d
	WORD $0x6e6bdc42 // fmul v2.2d, v2.2d, v11.2d
	WORD $0x6e6cdc63 // fmul v3.2d, v3.2d, v12.2d
	WORD $0x6e6ddc84 // fmul v4.2d, v4.2d, v13.2d
	WORD $0x6e6edca5 // fmul v5.2d, v5.2d, v14.2d
	WORD $0x6e6fdcc6 // fmul v6.2d, v6.2d, v15.2d
	FMOVQ 320(R25), F8
	WORD $0x4e68d4e7 // fadd v7.2d, v7.2d, v8.2d
	WORD $0x4e68d400 // fadd v0.2d, v0.2d, v8.2d
	WORD $0x4e68d421 // fadd v1.2d, v1.2d, v8.2d
	WORD $0x4e68d442 // fadd v2.2d, v2.2d, v8.2d
	WORD $0x4e68d463 // fadd v3.2d, v3.2d, v8.2d
	WORD $0x4e68d484 // fadd v4.2d, v4.2d, v8.2d
	WORD $0x4e68d4a5 // fadd v5.2d, v5.2d, v8.2d
	WORD $0x4e68d4c6 // fadd v6.2d, v6.2d, v8.2d
	FMOVQ 320(R25), F8
	WORD $0x6e67fd07 // fdiv v7.2d, v8.2d, v7.2d
	WORD $0x6e60fd00 // fdiv v0.2d, v8.2d, v0.2d
	WORD $0x6e61fd01 // fdiv v1.2d, v8.2d, v1.2d
	WORD $0x6e62fd02 // fdiv v2.2d, v8.2d, v2.2d
	WORD $0x6e63fd03 // fdiv v3.2d, v8.2d, v3.2d
	WORD $0x6e64fd04 // fdiv v4.2d, v8.2d, v4.2d
	WORD $0x6e65fd05 // fdiv v5.2d, v8.2d, v5.2d
	WORD $0x6e66fd06 // fdiv v6.2d, v8.2d, v6.2d
	FMOVQ F7, 0(R1)
	FMOVQ F0, 16(R1)
	FMOVQ F1, 32(R1)
	FMOVQ F2, 48(R1)
	FMOVQ F3, 64(R1)
	FMOVQ F4, 80(R1)
	FMOVQ F5, 96(R1)
	FMOVQ F6, 112(R1)
	ADD $128, R1
	ADD $128, R2
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 336(R25), F2
	WORD $0x6e201c40 // eor v0.16b, v2.16b, v0.16b
	WORD $0x6e211c41 // eor v1.16b, v2.16b, v1.16b
	FMOVQ 32(R25), F2
	WORD $0x4e60f440 // fmax v0.2d, v2.2d, v0.2d
	WORD $0x4e61f441 // fmax v1.2d, v2.2d, v1.2d
	FMOVQ 48(R25), F2
	WORD $0x4ee0f440 // fmin v0.2d, v2.2d, v0.2d
	WORD $0x4ee1f441 // fmin v1.2d, v2.2d, v1.2d
	FMOVQ 64(R25), F2
	FMOVQ 80(R25), F3
	WORD $0x4e62cc03 // fmla v3.2d, v0.2d, v2.2d
	FMOVQ 80(R25), F4
	WORD $0x4e62cc24 // fmla v4.2d, v1.2d, v2.2d
	FMOVQ 80(R25), F2
	WORD $0x4ee2d465 // fsub v5.2d, v3.2d, v2.2d
	WORD $0x4ee2d482 // fsub v2.2d, v4.2d, v2.2d
	FMOVQ 96(R25), F6
	WORD $0x4ee6cca0 // fmls v0.2d, v5.2d, v6.2d
	WORD $0x4ee6cc41 // fmls v1.2d, v2.2d, v6.2d
	FMOVQ 112(R25), F6
	WORD $0x4ee6cca0 // fmls v0.2d, v5.2d, v6.2d
	WORD $0x4ee6cc41 // fmls v1.2d, v2.2d, v6.2d
	FMOVQ 128(R25), F2
	FMOVQ 144(R25), F5
	WORD $0x4e60cc45 // fmla v5.2d, v2.2d, v0.2d
	FMOVQ 144(R25), F6
	WORD $0x4e61cc46 // fmla v6.2d, v2.2d, v1.2d
	FMOVQ 160(R25), F2
	WORD $0x4e60cca2 // fmla v2.2d, v5.2d, v0.2d
	FMOVQ 160(R25), F5
	WORD $0x4e61ccc5 // fmla v5.2d, v6.2d, v1.2d
	FMOVQ 176(R25), F6
	WORD $0x4e60cc46 // fmla v6.2d, v2.2d, v0.2d
	FMOVQ 176(R25), F2
	WORD $0x4e61cca2 // fmla v2.2d, v5.2d, v1.2d
	FMOVQ 192(R25), F5
	WORD $0x4e60ccc5 // fmla v5.2d, v6.2d, v0.2d
	FMOVQ 192(R25), F6
	WORD $0x4e61cc46 // fmla v6.2d, v2.2d, v1.2d
	FMOVQ 208(R25), F2
	WORD $0x4e60cca2 // fmla v2.2d, v5.2d, v0.2d
	FMOVQ 208(R25), F5
	WORD $0x4e61ccc5 // fmla v5.2d, v6.2d, v1.2d
	FMOVQ 224(R25), F6
	WORD $0x4e60cc46 // fmla v6.2d, v2.2d, v0.2d
	FMOVQ 224(R25), F2
	WORD $0x4e61cca2 // fmla v2.2d, v5.2d, v1.2d
	FMOVQ 240(R25), F5
	WORD $0x4e60ccc5 // fmla v5.2d, v6.2d, v0.2d
	FMOVQ 240(R25), F6
	WORD $0x4e61cc46 // fmla v6.2d, v2.2d, v1.2d
	FMOVQ 256(R25), F2
	WORD $0x4e60cca2 // fmla v2.2d, v5.2d, v0.2d
	FMOVQ 256(R25), F5
	WORD $0x4e61ccc5 // fmla v5.2d, v6.2d, v1.2d
	FMOVQ 272(R25), F6
	WORD $0x4e60cc46 // fmla v6.2d, v2.2d, v0.2d
	FMOVQ 272(R25), F2
	WORD $0x4e61cca2 // fmla v2.2d, v5.2d, v1.2d
	FMOVQ 288(R25), F5
	WORD $0x4e60ccc5 // fmla v5.2d, v6.2d, v0.2d
	FMOVQ 288(R25), F6
	WORD $0x4e61cc46 // fmla v6.2d, v2.2d, v1.2d
	FMOVQ 304(R25), F2
	WORD $0x4e60cca2 // fmla v2.2d, v5.2d, v0.2d
	FMOVQ 304(R25), F5
	WORD $0x4e61ccc5 // fmla v5.2d, v6.2d, v1.2d
	FMOVQ 320(R25), F6
	WORD $0x4e60cc46 // fmla v6.2d, v2.2d, v0.2d
	FMOVQ 320(R25), F2
	WORD $0x4e61cca2 // fmla v2.2d, v5.2d, v1.2d
	FMOVQ 320(R25), F5
	WORD $0x4e60ccc5 // fmla v5.2d, v6.2d, v0.2d
	FMOVQ 320(R25), F0
	WORD $0x4e61cc40 // fmla v0.2d, v2.2d, v1.2d
	WORD $0x6f7f0461 // ushr v1.2d, v3.2d, #1
	WORD $0x6f7f0482 // ushr v2.2d, v4.2d, #1
	WORD $0x6ee18463 // sub v3.2d, v3.2d, v1.2d
	WORD $0x6ee28484 // sub v4.2d, v4.2d, v2.2d
	WORD $0x4f745421 // shl v1.2d, v1.2d, #52
	WORD $0x4f745442 // shl v2.2d, v2.2d, #52
	WORD $0x6e61dca1 // fmul v1.2d, v5.2d, v1.2d
	WORD $0x6e62dc00 // fmul v0.2d, v0.2d, v2.2d
	WORD $0x4f745462 // shl v2.2d, v3.2d, #52
	WORD $0x4f745483 // shl v3.2d, v4.2d, #52
	WORD $0x6e62dc21 // fmul v1.2d, v1.2d, v2.2d
	WORD $0x6e63dc00 // fmul v0.2d, v0.2d, v3.2d
	FMOVQ 320(R25), F2
	WORD $0x4e62d421 // fadd v1.2d, v1.2d, v2.2d
	WORD $0x4e62d400 // fadd v0.2d, v0.2d, v2.2d
	FMOVQ 320(R25), F2
	WORD $0x6e61fc41 // fdiv v1.2d, v2.2d, v1.2d
	WORD $0x6e60fc40 // fdiv v0.2d, v2.2d, v0.2d
	FMOVQ F1, 0(R1)
	FMOVQ F0, 16(R1)
	ADD $32, R1
	ADD $32, R2
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
	RET

// func logVector(n int, dst *float64, x *float64) int
TEXT ·logVector(SB), NOSPLIT, $0-32
	MOVD $constants<>(SB), R25
	MOVD n+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD x+16(FP), R2
	CMP $16, R0
	BLT by16Done
by16Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 32(R2), F2
	FMOVQ 48(R2), F3
	FMOVQ 64(R2), F4
	FMOVQ 80(R2), F5
	FMOVQ 96(R2), F6
	FMOVQ 112(R2), F7
	FMOVQ 352(R25), F8
	WORD $0x4ee08500 // add v0.2d, v8.2d, v0.2d
	WORD $0x4ee18501 // add v1.2d, v8.2d, v1.2d
	WORD $0x4ee28502 // add v2.2d, v8.2d, v2.2d
	WORD $0x4ee38503 // add v3.2d, v8.2d, v3.2d
	WORD $0x4ee48504 // add v4.2d, v8.2d, v4.2d
	WORD $0x4ee58505 // add v5.2d, v8.2d, v5.2d
	WORD $0x4ee68506 // add v6.2d, v8.2d, v6.2d
	WORD $0x4ee78507 // add v7.2d, v8.2d, v7.2d
	FMOVQ 0(R2), F8
	FMOVQ 16(R2), F9
	FMOVQ 32(R2), F10
	FMOVQ 48(R2), F11
	FMOVQ 64(R2), F12
	FMOVQ 80(R2), F13
	FMOVQ 96(R2), F14
	FMOVQ 112(R2), F15
	FMOVQ 352(R25), F16
	WORD $0x6ef08508 // sub v8.2d, v8.2d, v16.2d
	WORD $0x6ef08529 // sub v9.2d, v9.2d, v16.2d
	WORD $0x6ef0854a // sub v10.2d, v10.2d, v16.2d
	WORD $0x6ef0856b // sub v11.2d, v11.2d, v16.2d
	WORD $0x6ef0858c // sub v12.2d, v12.2d, v16.2d
	WORD $0x6ef085ad // sub v13.2d, v13.2d, v16.2d
	WORD $0x6ef085ce // sub v14.2d, v14.2d, v16.2d
	WORD $0x6ef085ef // sub v15.2d, v15.2d, v16.2d
	WORD $0x4ea81c00 // orr v0.16b, v0.16b, v8.16b
	WORD $0x4ea91c21 // orr v1.16b, v1.16b, v9.16b
	WORD $0x4eaa1c42 // orr v2.16b, v2.16b, v10.16b
	WORD $0x4eab1c63 // orr v3.16b, v3.16b, v11.16b
	WORD $0x4eac1c84 // orr v4.16b, v4.16b, v12.16b
	WORD $0x4ead1ca5 // orr v5.16b, v5.16b, v13.16b
	WORD $0x4eae1cc6 // orr v6.16b, v6.16b, v14.16b
	WORD $0x4eaf1ce7 // orr v7.16b, v7.16b, v15.16b
	WORD $0x4ea11c00 // orr v0.16b, v0.16b, v1.16b
	WORD $0x4ea21c00 // orr v0.16b, v0.16b, v2.16b
	WORD $0x4ea31c00 // orr v0.16b, v0.16b, v3.16b
	WORD $0x4ea41c00 // orr v0.16b, v0.16b, v4.16b
	WORD $0x4ea51c00 // orr v0.16b, v0.16b, v5.16b
	WORD $0x4ea61c00 // orr v0.16b, v0.16b, v6.16b
	WORD $0x4ea71c00 // orr v0.16b, v0.16b, v7.16b
	VMOV V0.D[0], R3
	VMOV V0.D[1], R4
	ORR R4, R3
	TBNZ $63, R3, stop
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 32(R2), F2
	FMOVQ 48(R2), F3
	FMOVQ 64(R2), F4
	FMOVQ 80(R2), F5
	FMOVQ 96(R2), F6
	FMOVQ 112(R2), F7
	FMOVQ 368(R25), F8
	WORD $0x4ee08500 // add v0.2d, v8.2d, v0.2d
	WORD $0x4ee18501 // add v1.2d, v8.2d, v1.2d
	WORD $0x4ee28502 // add v2.2d, v8.2d, v2.2d
	WORD $0x4ee38503 // add v3.2d, v8.2d, v3.2d
	WORD $0x4ee48504 // add v4.2d, v8.2d, v4.2d
	WORD $0x4ee58505 // add v5.2d, v8.2d, v5.2d
	WORD $0x4ee68506 // add v6.2d, v8.2d, v6.2d
	WORD $0x4ee78507 // add v7.2d, v8.2d, v7.2d
	FMOVQ 384(R25), F8
	WORD $0x4e281c00 // and v0.16b, v0.16b, v8.16b
	WORD $0x4e281c21 // and v1.16b, v1.16b, v8.16b
	WORD $0x4e281c42 // and v2.16b, v2.16b, v8.16b
	WORD $0x4e281c63 // and v3.16b, v3.16b, v8.16b
	WORD $0x4e281c84 // and v4.16b, v4.16b, v8.16b
	WORD $0x4e281ca5 // and v5.16b, v5.16b, v8.16b
	WORD $0x4e281cc6 // and v6.16b, v6.16b, v8.16b
	WORD $0x4e281ce7 // and v7.16b, v7.16b, v8.16b
	FMOVQ 400(R25), F8
	WORD $0x4ee88400 // add v0.2d, v0.2d, v8.2d
	WORD $0x4ee88421 // add v1.2d, v1.2d, v8.2d
	WORD $0x4ee88442 // add v2.2d, v2.2d, v8.2d
	WORD $0x4ee88463 // add v3.2d, v3.2d, v8.2d
	WORD $0x4ee88484 // add v4.2d, v4.2d, v8.2d
	WORD $0x4ee884a5 // add v5.2d, v5.2d, v8.2d
	WORD $0x4ee884c6 // add v6.2d, v6.2d, v8.2d
	WORD $0x4ee884e7 // add v7.2d, v7.2d, v8.2d
	FMOVQ 320(R25), F8
	WORD $0x4ee8d409 // fsub v9.2d, v0.2d, v8.2d
	WORD $0x4ee8d42a // fsub v10.2d, v1.2d, v8.2d
	WORD $0x4ee8d44b // fsub v11.2d, v2.2d, v8.2d
	WORD $0x4ee8d46c // fsub v12.2d, v3.2d, v8.2d
	WORD $0x4ee8d48d // fsub v13.2d, v4.2d, v8.2d
	WORD $0x4ee8d4ae // fsub v14.2d, v5.2d, v8.2d
	WORD $0x4ee8d4cf // fsub v15.2d, v6.2d, v8.2d
	WORD $0x4ee8d4e8 // fsub v8.2d, v7.2d, v8.2d
	FMOVQ 320(R25), F16
	WORD $0x4e70d400 // fadd v0.2d, v0.2d, v16.2d
	WORD $0x4e70d421 // fadd v1.2d, v1.2d, v16.2d
	WORD $0x4e70d442 // fadd v2.2d, v2.2d, v16.2d
	WORD $0x4e70d463 // fadd v3.2d, v3.2d, v16.2d
	WORD $0x4e70d484 // fadd v4.2d, v4.2d, v16.2d
	WORD $0x4e70d4a5 // fadd v5.2d, v5.2d, v16.2d
	WORD $0x4e70d4c6 // fadd v6.2d, v6.2d, v16.2d
	WORD $0x4e70d4e7 // fadd v7.2d, v7.2d, v16.2d
	WORD $0x6e60fd20 // fdiv v0.2d, v9.2d, v0.2d
	WORD $0x6e61fd41 // fdiv v1.2d, v10.2d, v1.2d
	WORD $0x6e62fd62 // fdiv v2.2d, v11.2d, v2.2d
	WORD $0x6e63fd83 // fdiv v3.2d, v12.2d, v3.2d
	WORD $0x6e64fda4 // fdiv v4.2d, v13.2d, v4.2d
	WORD $0x6e65fdc5 // fdiv v5.2d, v14.2d, v5.2d
	WORD $0x6e66fde6 // fdiv v6.2d, v15.2d, v6.2d
	WORD $0x6e67fd07 // fdiv v7.2d, v8.2d, v7.2d
	WORD $0x6e60dc08 // fmul v8.2d, v0.2d, v0.2d
	WORD $0x6e61dc29 // fmul v9.2d, v1.2d, v1.2d
	WORD $0x6e62dc4a // fmul v10.2d, v2.2d, v2.2d
	WORD $0x6e63dc6b // fmul v11.2d, v3.2d, v3.2d
	WORD $0x6e64dc8c // fmul v12.2d, v4.2d, v4.2d
	WORD $0x6e65dcad // fmul v13.2d, v5.2d, v5.2d
	WORD $0x6e66dcce // fmul v14.2d, v6.2d, v6.2d
	WORD $0x6e67dcef // fmul v15.2d, v7.2d, v7.2d
	FMOVQ 416(R25), F16
	FMOVQ 432(R25), F17
	WORD $0x4e68ce11 // fmla v17.2d, v16.2d, v8.2d
	FMOVQ 432(R25), F18
	WORD $0x4e69ce12 // fmla v18.2d, v16.2d, v9.2d
	FMOVQ 432(R25), F19
	WORD $0x4e6ace13 // fmla v19.2d, v16.2d, v10.2d
	FMOVQ 432(R25), F20
	WORD $0x4e6bce14 // fmla v20.2d, v16.2d, v11.2d
	FMOVQ 432(R25), F21
	WORD $0x4e6cce15 // fmla v21.2d, v16.2d, v12.2d
	FMOVQ 432(R25), F22
	WORD $0x4e6dce16 // fmla v22.2d, v16.2d, v13.2d
	FMOVQ 432(R25), F23
	WORD $0x4e6ece17 // fmla v23.2d, v16.2d, v14.2d
	FMOVQ 432(R25), F24
	WORD $0x4e6fce18 // fmla v24.2d, v16.2d, v15.2d
	FMOVQ 448(R25), F16
	WORD $0x4e68ce30 // fmla v16.2d, v17.2d, v8.2d
	FMOVQ 448(R25), F17
	WORD $0x4e69ce51 // fmla v17.2d, v18.2d, v9.2d
	FMOVQ 448(R25), F18
	WORD $0x4e6ace72 // fmla v18.2d, v19.2d, v10.2d
	FMOVQ 448(R25), F19
	WORD $0x4e6bce93 // fmla v19.2d, v20.2d, v11.2d
	FMOVQ 448(R25), F20
	WORD $0x4e6cceb4 // fmla v20.2d, v21.2d, v12.2d
	FMOVQ 448(R25), F21
	WORD $0x4e6dced5 // fmla v21.2d, v22.2d, v13.2d
	FMOVQ 448(R25), F22
	WORD $0x4e6ecef6 // fmla v22.2d, v23.2d, v14.2d
	FMOVQ 448(R25), F23
	WORD $0x4e6fcf17 // fmla v23.2d, v24.2d, v15.2d
	FMOVQ 464(R25), F24
	WORD $0x4e68ce18 // fmla v24.2d, v16.2d, v8.2d
	FMOVQ 464(R25), F16
	WORD $0x4e69ce30 // fmla v16.2d, v17.2d, v9.2d
	FMOVQ 464(R25), F17
	WORD $0x4e6ace51 // fmla v17.2d, v18.2d, v10.2d
	FMOVQ 464(R25), F18
	WORD $0x4e6bce72 // fmla v18.2d, v19.2d, v11.2d
	FMOVQ 464(R25), F19
	WORD $0x4e6cce93 // fmla v19.2d, v20.2d, v12.2d
	FMOVQ 464(R25), F20
	WORD $0x4e6dceb4 // fmla v20.2d, v21.2d, v13.2d
	FMOVQ 464(R25), F21
	WORD $0x4e6eced5 // fmla v21.2d, v22.2d, v14.2d
	FMOVQ 464(R25), F22
	WORD $0x4e6fcef6 // fmla v22.2d, v23.2d, v15.2d
	FMOVQ 480(R25), F23
	WORD $0x4e68cf17 // fmla v23.2d, v24.2d, v8.2d
	FMOVQ 480(R25), F24
	WORD $0x4e69ce18 // fmla v24.2d, v16.2d, v9.2d
	FMOVQ 480(R25), F16
	WORD $0x4e6ace30 // fmla v16.2d, v17.2d, v10.2d
	FMOVQ 480(R25), F17
	WORD $0x4e6bce51 // fmla v17.2d, v18.2d, v11.2d
	FMOVQ 480(R25), F18
	WORD $0x4e6cce72 // fmla v18.2d, v19.2d, v12.2d
	FMOVQ 480(R25), F19
	WORD $0x4e6dce93 // fmla v19.2d, v20.2d, v13.2d
	FMOVQ 480(R25), F20
	WORD $0x4e6eceb4 // fmla v20.2d, v21.2d, v14.2d
	FMOVQ 480(R25), F21
	WORD $0x4e6fced5 // fmla v21.2d, v22.2d, v15.2d
	FMOVQ 496(R25), F22
	WORD $0x4e68cef6 // fmla v22.2d, v23.2d, v8.2d
	FMOVQ 496(R25), F23
	WORD $0x4e69cf17 // fmla v23.2d, v24.2d, v9.2d
	FMOVQ 496(R25), F24
	WORD $0x4e6ace18 // fmla v24.2d, v16.2d, v10.2d
	FMOVQ 496(R25), F16
	WORD $0x4e6bce30 // fmla v16.2d, v17.2d, v11.2d
	FMOVQ 496(R25), F17
	WORD $0x4e6cce51 // fmla v17.2d, v18.2d, v12.2d
	FMOVQ 496(R25), F18
	WORD $0x4e6dce72 // fmla v18.2d, v19.2d, v13.2d
	FMOVQ 496(R25), F19
	WORD $0x4e6ece93 // fmla v19.2d, v20.2d, v14.2d
	FMOVQ 496(R25), F20
	WORD $0x4e6fceb4 // fmla v20.2d, v21.2d, v15.2d
	FMOVQ 512(R25), F21
	WORD $0x4e68ced5 // fmla v21.2d, v22.2d, v8.2d
	FMOVQ 512(R25), F22
	WORD $0x4e69cef6 // fmla v22.2d, v23.2d, v9.2d
	FMOVQ 512(R25), F23
	WORD $0x4e6acf17 // fmla v23.2d, v24.2d, v10.2d
	FMOVQ 512(R25), F24
	WORD $0x4e6bce18 // fmla v24.2d, v16.2d, v11.2d
	FMOVQ 512(R25), F16
	WORD $0x4e6cce30 // fmla v16.2d, v17.2d, v12.2d
	FMOVQ 512(R25), F17
	WORD $0x4e6dce51 // fmla v17.2d, v18.2d, v13.2d
	FMOVQ 512(R25), F18
	WORD $0x4e6ece72 // fmla v18.2d, v19.2d, v14.2d
	FMOVQ 512(R25), F19
	WORD $0x4e6fce93 // fmla v19.2d, v20.2d, v15.2d
	FMOVQ 528(R25), F20
	WORD $0x4e68ceb4 // fmla v20.2d, v21.2d, v8.2d
	FMOVQ 528(R25), F21
	WORD $0x4e69ced5 // fmla v21.2d, v22.2d, v9.2d
	FMOVQ 528(R25), F22
	WORD $0x4e6acef6 // fmla v22.2d, v23.2d, v10.2d
	FMOVQ 528(R25), F23
	WORD $0x4e6bcf17 // fmla v23.2d, v24.2d, v11.2d
	FMOVQ 528(R25), F24
	WORD $0x4e6cce18 // fmla v24.2d, v16.2d, v12.2d
	FMOVQ 528(R25), F16
	WORD $0x4e6dce30 // fmla v16.2d, v17.2d, v13.2d
	FMOVQ 528(R25), F17
	WORD $0x4e6ece51 // fmla v17.2d, v18.2d, v14.2d
	FMOVQ 528(R25), F18
	WORD $0x4e6fce72 // fmla v18.2d, v19.2d, v15.2d
	FMOVQ 544(R25), F19
	WORD $0x4e68ce93 // fmla v19.2d, v20.2d, v8.2d
	FMOVQ 544(R25), F20
	WORD $0x4e69ceb4 // fmla v20.2d, v21.2d, v9.2d
	FMOVQ 544(R25), F21
	WORD $0x4e6aced5 // fmla v21.2d, v22.2d, v10.2d
	FMOVQ 544(R25), F22
	WORD $0x4e6bcef6 // fmla v22.2d, v23.2d, v11.2d
	FMOVQ 544(R25), F23
	WORD $0x4e6ccf17 // fmla v23.2d, v24.2d, v12.2d
	FMOVQ 544(R25), F24
	WORD $0x4e6dce18 // fmla v24.2d, v16.2d, v13.2d
	FMOVQ 544(R25), F16
	WORD $0x4e6ece30 // fmla v16.2d, v17.2d, v14.2d
	FMOVQ 544(R25), F17
	WORD $0x4e6fce51 // fmla v17.2d, v18.2d, v15.2d
	FMOVQ 560(R25), F18
	WORD $0x4e68ce72 // fmla v18.2d, v19.2d, v8.2d
	FMOVQ 560(R25), F8
	WORD $0x4e69ce88 // fmla v8.2d, v20.2d, v9.2d
	FMOVQ 560(R25), F9
	WORD $0x4e6acea9 // fmla v9.2d, v21.2d, v10.2d
	FMOVQ 560(R25), F10
	WORD $0x4e6bceca // fmla v10.2d, v22.2d, v11.2d
	FMOVQ 560(R25), F11
	WORD $0x4e6cceeb // fmla v11.2d, v23.2d, v12.2d
	FMOVQ 560(R25), F12
	WORD $0x4e6dcf0c // fmla v12.2d, v24.2d, v13.2d
	FMOVQ 560(R25), F13
	WORD $0x4e6ece0d // fmla v13.2d, v16.2d, v14.2d
	FMOVQ 560(R25), F14
	WORD $0x4e6fce2e // fmla v14.2d, v17.2d, v15.2d
	WORD $0x6e60de40 // fmul v0.2d, v18.2d, v0.2d
	WORD $0x6e61dd01 // fmul v1.2d, v8.2d, v1.2d
	WORD $0x6e62dd22 // fmul v2.2d, v9.2d, v2.2d
	WORD $0x6e63dd43 // fmul v3.2d, v10.2d, v3.2d
	WORD $0x6e64dd64 // fmul v4.2d, v11.2d, v4.2d
	WORD $0x6e65dd85 // fmul v5.2d, v12.2d, v5.2d
	WORD $0x6e66dda6 // fmul v6.2d, v13.2d, v6.2d
	WORD $0x6e67ddc7 // fmul v7.2d, v14.2d, v7.2d
	FMOVQ 0(R2), F8
	FMOVQ 16(R2), F9
	FMOVQ 32(R2), F10
	FMOVQ 48(R2), F11
	FMOVQ 64(R2), F12
	FMOVQ 80(R2), F13
	FMOVQ 96(R2), F14
	FMOVQ 112(R2), F15
	FMOVQ 368(R25), F16
	WORD $0x4ee88608 // add v8.2d, v16.2d, v8.2d
	WORD $0x4ee98609 // add v9.2d, v16.2d, v9.2d
	WORD $0x4eea860a // add v10.2d, v16.2d, v10.2d
	WORD $0x4eeb860b // add v11.2d, v16.2d, v11.2d
	WORD $0x4eec860c // add v12.2d, v16.2d, v12.2d
	WORD $0x4eed860d // add v13.2d, v16.2d, v13.2d
	WORD $0x4eee860e // add v14.2d, v16.2d, v14.2d
	WORD $0x4eef860f // add v15.2d, v16.2d, v15.2d
	WORD $0x6f4c0508 // ushr v8.2d, v8.2d, #52
	WORD $0x6f4c0529 // ushr v9.2d, v9.2d, #52
	WORD $0x6f4c054a // ushr v10.2d, v10.2d, #52
	WORD $0x6f4c056b // ushr v11.2d, v11.2d, #52
	WORD $0x6f4c058c // ushr v12.2d, v12.2d, #52
	WORD $0x6f4c05ad // ushr v13.2d, v13.2d, #52
	WORD $0x6f4c05ce // ushr v14.2d, v14.2d, #52
	WORD $0x6f4c05ef // ushr v15.2d, v15.2d, #52
	FMOVQ 576(R25), F16
	WORD $0x4eb01d08 // orr v8.16b, v8.16b, v16.16b
	WORD $0x4eb01d29 // orr v9.16b, v9.16b, v16.16b
	WORD $0x4eb01d4a // orr v10.16b, v10.16b, v16.16b
	WORD $0x4eb01d6b // orr v11.16b, v11.16b, v16.16b
	WORD $0x4eb01d8c // orr v12.16b, v12.16b, v16.16b
	WORD $0x4eb01dad // orr v13.16b, v13.16b, v16.16b
	WORD $0x4eb01dce // orr v14.16b, v14.16b, v16.16b
	WORD $0x4eb01def // orr v15.16b, v15.16b, v16.16b
	FMOVQ 592(R25), F16
	WORD $0x4ef0d508 // fsub v8.2d, v8.2d, v16.2d
	WORD $0x4ef0d529 // fsub v9.2d, v9.2d, v16.2d
	WORD $0x4ef0d54a // fsub v10.2d, v10.2d, v16.2d
	WORD $0x4ef0d56b // fsub v11.2d, v11.2d, v16.2d
	WORD $0x4ef0d58c // fsub v12.2d, v12.2d, v16.2d
	WORD $0x4ef0d5ad // fsub v13.2d, v13.2d, v16.2d
	WORD $0x4ef0d5ce // fsub v14.2d, v14.2d, v16.2d
	WORD $0x4ef0d5ef // fsub v15.2d, v15.2d, v16.2d
	FMOVQ 112(R25), F16
	WORD $0x4e70cd00 // fmla v0.2d, v8.2d, v16.2d
	WORD $0x4e70cd21 // fmla v1.2d, v9.2d, v16.2d
	WORD $0x4e70cd42 // fmla v2.2d, v10.2d, v16.2d
	WORD $0x4e70cd63 // fmla v3.2d, v11.2d, v16.2d
	WORD $0x4e70cd84 // fmla v4.2d, v12.2d, v16.2d
	WORD $0x4e70cda5 // fmla v5.2d, v13.2d, v16.2d
	WORD $0x4e70cdc6 // fmla v6.2d, v14.2d, v16.2d
	WORD $0x4e70cde7 // fmla v7.2d, v15.2d, v16.2d
	FMOVQ 96(R25), F16
	WORD $0x4e70cd00 // fmla v0.2d, v8.2d, v16.2d
	WORD $0x4e70cd21 // fmla v1.2d, v9.2d, v16.2d
	WORD $0x4e70cd42 // fmla v2.2d, v10.2d, v16.2d
	WORD $0x4e70cd63 // fmla v3.2d, v11.2d, v16.2d
	WORD $0x4e70cd84 // fmla v4.2d, v12.2d, v16.2d
	WORD $0x4e70cda5 // fmla v5.2d, v13.2d, v16.2d
	WORD $0x4e70cdc6 // fmla v6.2d, v14.2d, v16.2d
	WORD $0x4e70cde7 // fmla v7.2d, v15.2d, v16.2d
	FMOVQ F0, 0(R1)
	FMOVQ F1, 16(R1)
	FMOVQ F2, 32(R1)
	FMOVQ F3, 48(R1)
	FMOVQ F4, 64(R1)
	FMOVQ F5, 80(R1)
	FMOVQ F6, 96(R1)
	FMOVQ F7, 112(R1)
	ADD $128, R1
	ADD $128, R2
	SUB $16, R0
	CMP $16, R0
	BGE by16Loop
by16Done:
	CMP $4, R0
	BLT by4Done
by4Loop:
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 352(R25), F2
	WORD $0x4ee08440 // add v0.2d, v2.2d, v0.2d
	WORD $0x4ee18441 // add v1.2d, v2.2d, v1.2d
	FMOVQ 0(R2), F2
	FMOVQ 16(R2), F3
	FMOVQ 352(R25), F4
	WORD $0x6ee48442 // sub v2.2d, v2.2d, v4.2d
	WORD $0x6ee48463 // sub v3.2d, v3.2d, v4.2d
	WORD $0x4ea21c00 // orr v0.16b, v0.16b, v2.16b
	WORD $0x4ea31c21 // orr v1.16b, v1.16b, v3.16b
	WORD $0x4ea11c00 // orr v0.16b, v0.16b, v1.16b
	VMOV V0.D[0], R5
	VMOV V0.D[1], R6
	ORR R6, R5
	TBNZ $63, R5, stop
	FMOVQ 0(R2), F0
	FMOVQ 16(R2), F1
	FMOVQ 368(R25), F2
	WORD $0x4ee08440 // add v0.2d, v2.2d, v0.2d
	WORD $0x4ee18441 // add v1.2d, v2.2d, v1.2d
	FMOVQ 384(R25), F2
	WORD $0x4e221c00 // and v0.16b, v0.16b, v2.16b
	WORD $0x4e221c21 // and v1.16b, v1.16b, v2.16b
	FMOVQ 400(R25), F2
	WORD $0x4ee28400 // add v0.2d, v0.2d, v2.2d
	WORD $0x4ee28421 // add v1.2d, v1.2d, v2.2d
	FMOVQ 320(R25), F2
	WORD $0x4ee2d403 // fsub v3.2d, v0.2d, v2.2d
	WORD $0x4ee2d422 // fsub v2.2d, v1.2d, v2.2d
	FMOVQ 320(R25), F4
	WORD $0x4e64d400 // fadd v0.2d, v0.2d, v4.2d
	WORD $0x4e64d421 // fadd v1.2d, v1.2d, v4.2d
	WORD $0x6e60fc60 // fdiv v0.2d, v3.2d, v0.2d
	WORD $0x6e61fc41 // fdiv v1.2d, v2.2d, v1.2d
	WORD $0x6e60dc02 // fmul v2.2d, v0.2d, v0.2d
	WORD $0x6e61dc23 // fmul v3.2d, v1.2d, v1.2d
	FMOVQ 416(R25), F4
	FMOVQ 432(R25), F5
	WORD $0x4e62cc85 // fmla v5.2d, v4.2d, v2.2d
	FMOVQ 432(R25), F6
	WORD $0x4e63cc86 // fmla v6.2d, v4.2d, v3.2d
	FMOVQ 448(R25), F4
	WORD $0x4e62cca4 // fmla v4.2d, v5.2d, v2.2d
	FMOVQ 448(R25), F5
	WORD $0x4e63ccc5 // fmla v5.2d, v6.2d, v3.2d
	FMOVQ 464(R25), F6
	WORD $0x4e62cc86 // fmla v6.2d, v4.2d, v2.2d
	FMOVQ 464(R25), F4
	WORD $0x4e63cca4 // fmla v4.2d, v5.2d, v3.2d
	FMOVQ 480(R25), F5
	WORD $0x4e62ccc5 // fmla v5.2d, v6.2d, v2.2d
	FMOVQ 480(R25), F6
	WORD $0x4e63cc86 // fmla v6.2d, v4.2d, v3.2d
	FMOVQ 496(R25), F4
	WORD $0x4e62cca4 // fmla v4.2d, v5.2d, v2.2d
	FMOVQ 496(R25), F5
	WORD $0x4e63ccc5 // fmla v5.2d, v6.2d, v3.2d
	FMOVQ 512(R25), F6
	WORD $0x4e62cc86 // fmla v6.2d, v4.2d, v2.2d
	FMOVQ 512(R25), F4
	WORD $0x4e63cca4 // fmla v4.2d, v5.2d, v3.2d
	FMOVQ 528(R25), F5
	WORD $0x4e62ccc5 // fmla v5.2d, v6.2d, v2.2d
	FMOVQ 528(R25), F6
	WORD $0x4e63cc86 // fmla v6.2d, v4.2d, v3.2d
	FMOVQ 544(R25), F4
	WORD $0x4e62cca4 // fmla v4.2d, v5.2d, v2.2d
	FMOVQ 544(R25), F5
	WORD $0x4e63ccc5 // fmla v5.2d, v6.2d, v3.2d
	FMOVQ 560(R25), F6
	WORD $0x4e62cc86 // fmla v6.2d, v4.2d, v2.2d
	FMOVQ 560(R25), F2
	WORD $0x4e63cca2 // fmla v2.2d, v5.2d, v3.2d
	WORD $0x6e60dcc0 // fmul v0.2d, v6.2d, v0.2d
	WORD $0x6e61dc41 // fmul v1.2d, v2.2d, v1.2d
	FMOVQ 0(R2), F2
	FMOVQ 16(R2), F3
	FMOVQ 368(R25), F4
	WORD $0x4ee28482 // add v2.2d, v4.2d, v2.2d
	WORD $0x4ee38483 // add v3.2d, v4.2d, v3.2d
	WORD $0x6f4c0442 // ushr v2.2d, v2.2d, #52
	WORD $0x6f4c0463 // ushr v3.2d, v3.2d, #52
	FMOVQ 576(R25), F4
	WORD $0x4ea41c42 // orr v2.16b, v2.16b, v4.16b
	WORD $0x4ea41c63 // orr v3.16b, v3.16b, v4.16b
	FMOVQ 592(R25), F4
	WORD $0x4ee4d442 // fsub v2.2d, v2.2d, v4.2d
	WORD $0x4ee4d463 // fsub v3.2d, v3.2d, v4.2d
	FMOVQ 112(R25), F4
	WORD $0x4e64cc40 // fmla v0.2d, v2.2d, v4.2d
	WORD $0x4e64cc61 // fmla v1.2d, v3.2d, v4.2d
	FMOVQ 96(R25), F4
	WORD $0x4e64cc40 // fmla v0.2d, v2.2d, v4.2d
	WORD $0x4e64cc61 // fmla v1.2d, v3.2d, v4.2d
	FMOVQ F0, 0(R1)
	FMOVQ F1, 16(R1)
	ADD $32, R1
	ADD $32, R2
	SUB $4, R0
	CMP $4, R0
	BGE by4Loop
by4Done:
stop:
	MOVD n+0(FP), R7
	SUB R0, R7
	MOVD R7, ret+24(FP)
	RET

// func addDotsVector(n int, xDots, yDots, x, y, rows *float64, stride int)
TEXT ·addDotsVector(SB), NOSPLIT, $0-56
	MOVD $constants<>(SB), R25
	MOVD x+24(FP), R0
	MOVD y+32(FP), R1
	MOVD stride+48(FP), R2
	MOVD rows+40(FP), R3
	ADD R2<<3, R3, R4
	ADD R2<<3, R4, R5
	ADD R2<<3, R5, R6
	FMOVQ 16(R25), F0
	FMOVQ 16(R25), F1
	FMOVQ 16(R25), F2
	FMOVQ 16(R25), F3
	FMOVQ 16(R25), F4
	FMOVQ 16(R25), F5
	FMOVQ 16(R25), F6
	FMOVQ 16(R25), F7
	FMOVQ 16(R25), F8
	FMOVQ 16(R25), F9
	FMOVQ 16(R25), F10
	FMOVQ 16(R25), F11
	FMOVQ 16(R25), F12
	FMOVQ 16(R25), F13
	FMOVQ 16(R25), F14
	FMOVQ 16(R25), F15
	MOVD n+0(FP), R7
	CMP $4, R7
	BLT fourDone
fourLoop:
	FLDPQ.P 32(R0), (F16, F17)
	FLDPQ.P 32(R1), (F18, F19)
	FLDPQ.P 32(R3), (F20, F21)
	WORD $0x4e70ce80 // fmla v0.2d, v20.2d, v16.2d
	WORD $0x4e72ce88 // fmla v8.2d, v20.2d, v18.2d
	WORD $0x4e71cea1 // fmla v1.2d, v21.2d, v17.2d
	WORD $0x4e73cea9 // fmla v9.2d, v21.2d, v19.2d
	FLDPQ.P 32(R4), (F20, F21)
	WORD $0x4e70ce82 // fmla v2.2d, v20.2d, v16.2d
	WORD $0x4e72ce8a // fmla v10.2d, v20.2d, v18.2d
	WORD $0x4e71cea3 // fmla v3.2d, v21.2d, v17.2d
	WORD $0x4e73ceab // fmla v11.2d, v21.2d, v19.2d
	FLDPQ.P 32(R5), (F20, F21)
	WORD $0x4e70ce84 // fmla v4.2d, v20.2d, v16.2d
	WORD $0x4e72ce8c // fmla v12.2d, v20.2d, v18.2d
	WORD $0x4e71cea5 // fmla v5.2d, v21.2d, v17.2d
	WORD $0x4e73cead // fmla v13.2d, v21.2d, v19.2d
	FLDPQ.P 32(R6), (F20, F21)
	WORD $0x4e70ce86 // fmla v6.2d, v20.2d, v16.2d
	WORD $0x4e72ce8e // fmla v14.2d, v20.2d, v18.2d
	WORD $0x4e71cea7 // fmla v7.2d, v21.2d, v17.2d
	WORD $0x4e73ceaf // fmla v15.2d, v21.2d, v19.2d
	SUB $4, R7
	CMP $4, R7
	BGE fourLoop
fourDone:
	MOVD xDots+8(FP), R8
	MOVD yDots+16(FP), R9
	WORD $0x6e61d400 // faddp v0.2d, v0.2d, v1.2d
	WORD $0x6e63d441 // faddp v1.2d, v2.2d, v3.2d
	WORD $0x6e61d400 // faddp v0.2d, v0.2d, v1.2d
	FMOVQ 0(R8), F1
	WORD $0x4e60d420 // fadd v0.2d, v1.2d, v0.2d
	FMOVQ F0, 0(R8)
	WORD $0x6e65d480 // faddp v0.2d, v4.2d, v5.2d
	WORD $0x6e67d4c1 // faddp v1.2d, v6.2d, v7.2d
	WORD $0x6e61d400 // faddp v0.2d, v0.2d, v1.2d
	FMOVQ 16(R8), F1
	WORD $0x4e60d420 // fadd v0.2d, v1.2d, v0.2d
	FMOVQ F0, 16(R8)
	WORD $0x6e69d500 // faddp v0.2d, v8.2d, v9.2d
	WORD $0x6e6bd541 // faddp v1.2d, v10.2d, v11.2d
	WORD $0x6e61d400 // faddp v0.2d, v0.2d, v1.2d
	FMOVQ 0(R9), F1
	WORD $0x4e60d420 // fadd v0.2d, v1.2d, v0.2d
	FMOVQ F0, 0(R9)
	WORD $0x6e6dd580 // faddp v0.2d, v12.2d, v13.2d
	WORD $0x6e6fd5c1 // faddp v1.2d, v14.2d, v15.2d
	WORD $0x6e61d400 // faddp v0.2d, v0.2d, v1.2d
	FMOVQ 16(R9), F1
	WORD $0x4e60d420 // fadd v0.2d, v1.2d, v0.2d
	FMOVQ F0, 16(R9)
	RET
