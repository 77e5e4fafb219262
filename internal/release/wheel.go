package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// wheelPlatforms are Python's names for the targets. The program is static, so any libc will do.
var wheelPlatforms = map[string]string{
	"linux/amd64":   "manylinux2014_x86_64.musllinux_1_1_x86_64",
	"linux/arm64":   "manylinux2014_aarch64.musllinux_1_1_aarch64",
	"darwin/amd64":  "macosx_13_0_x86_64",
	"darwin/arm64":  "macosx_13_0_arm64",
	"windows/amd64": "win_amd64",
	"windows/arm64": "win_arm64",
}

const pythonFolder = "clients/python"

// wheelOf returns the Python package with the program, which pip installs as a script.
func wheelOf(version, target string, program file, licences []file) (name string, wheel []byte, err error) {
	project, err := os.ReadFile(filepath.Join(pythonFolder, "pyproject.toml"))
	if err != nil {
		return "", nil, err
	}
	version = wheelVersion(version, valuesOf(project, "version")[0])
	stem := "simstudy-" + version
	files, err := filesMatching(pythonFolder, "simstudy/*.py", "simstudy/py.typed")
	if err != nil {
		return "", nil, err
	}
	files = append(files, file{stem + ".data/scripts/" + program.name, program.content, program.mode})
	info := func(name string, content []byte) {
		files = append(files, file{path.Join(stem+".dist-info", name), content, 0o644})
	}
	for _, f := range licences {
		info("licenses/"+f.name, f.content)
	}
	info("METADATA", fmt.Appendf(nil, "Metadata-Version: 2.1\nName: simstudy\nVersion: %s\nSummary: %s\nRequires-Python: %s\nRequires-Dist: %s\n",
		version, valuesOf(project, "description")[0], valuesOf(project, "requires-python")[0],
		strings.Join(valuesOf(project, "dependencies"), "\nRequires-Dist: ")))
	tags := "Tag: py3-none-" + strings.ReplaceAll(wheelPlatforms[target], ".", "\nTag: py3-none-")
	info("WHEEL", []byte("Wheel-Version: 1.0\nGenerator: simstudy\nRoot-Is-Purelib: false\n"+tags+"\n"))

	var record []byte
	for _, f := range files {
		sum := sha256.Sum256(f.content)
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.content))
	}
	info("RECORD", append(record, stem+".dist-info/RECORD,,\n"...))
	wheel, err = zipOf("", files)
	return fmt.Sprintf("%s-py3-none-%s.whl", stem, wheelPlatforms[target]), wheel, err
}

// valuesOf returns the quoted texts on the line of a key in pyproject.toml.
func valuesOf(project []byte, key string) (values []string) {
	line := regexp.MustCompile(`(?m)^` + key + ` = .*`).Find(project)
	for _, match := range regexp.MustCompile(`"(.*?)"`).FindAllSubmatch(line, -1) {
		values = append(values, string(match[1]))
	}
	return values
}

// wheelVersion turns a tag such as v1.2.3 into 1.2.3. Any other name is added to the package's own version.
func wheelVersion(version, own string) string {
	if regexp.MustCompile(`^v\d+(\.\d+)*$`).MatchString(version) {
		return version[1:]
	}
	return own + "+" + strings.Join(regexp.MustCompile(`[a-z0-9]+`).FindAllString(strings.ToLower(version), -1), ".")
}
