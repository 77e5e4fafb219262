package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"testing"
)

func TestArchivesKeepContentAndMode(t *testing.T) {
	want, err := os.ReadFile("main.go")
	if err != nil {
		t.Fatal(err)
	}
	for format, c := range map[string]struct {
		write func(string, []file) ([]byte, error)
		first func(archive []byte) (string, fs.FileMode, io.Reader, error)
	}{"tar": {tarOf, firstInTar}, "zip": {zipOf, firstInZip}} {
		archive, err := c.write("top", []file{{"program", want, 0o755}})
		if err != nil {
			t.Fatal(err)
		}
		name, mode, content, err := c.first(archive)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(content); err != nil || name != "top/program" || mode != 0o755 || !bytes.Equal(got, want) {
			t.Errorf("%s holds %s, mode %v, %d bytes (%v)", format, name, mode, len(got), err)
		}
	}
}

func firstInTar(archive []byte) (string, fs.FileMode, io.Reader, error) {
	plain, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return "", 0, nil, err
	}
	r := tar.NewReader(plain)
	header, err := r.Next()
	if err != nil {
		return "", 0, nil, err
	}
	return header.Name, header.FileInfo().Mode(), r, nil
}

func firstInZip(archive []byte) (string, fs.FileMode, io.Reader, error) {
	r, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return "", 0, nil, err
	}
	content, err := r.File[0].Open()
	return r.File[0].Name, r.File[0].Mode(), content, err
}
