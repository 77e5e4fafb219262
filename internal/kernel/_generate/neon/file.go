package neon

import (
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"simstudy/internal/kernel/_generate/emit"
)

const header = "// Code generated in _generate. DO NOT EDIT.\n\n"

// Write saves the assembly and its declarations in files that start with a prefix.
// It also declares the x86 functions for the architectures that lack them.
func Write(prefix string) {
	code := header + "#include \"textflag.h\"\n\n"
	for i, word := range file.constants {
		code += fmt.Sprintf("DATA constants<>+%d(SB)/8, $0x%016x\n", 8*i, word)
	}
	code += fmt.Sprintf("GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", 8*len(file.constants))
	for suffix, text := range map[string]string{
		"_arm64.s":  code + file.code.String(),
		"_arm64.go": header + declarations(file.functions),
		"_other.go": header + "//go:build !amd64 && !arm64\n\n" + declarations(nil),
	} {
		if err := os.WriteFile(prefix+suffix, []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// declarations returns Go source in which all functions but those given panic, as no level may call them.
func declarations(assembled []string) string {
	source := "package kernel\n"
	for _, name := range slices.Sorted(maps.Keys(emit.Signatures)) {
		if slices.Contains(assembled, name) {
			source += fmt.Sprintf("\n//go:noescape\n%s\n", declaration(name))
		} else {
			source += fmt.Sprintf("\n%s {\n\tpanic(\"kernel: not on this architecture\")\n}\n", declaration(name))
		}
	}
	return source
}

func declaration(name string) string {
	return strings.TrimSpace(strings.Replace(emit.Signatures[name], "func", "func "+name, 1))
}
