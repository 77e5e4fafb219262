package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"io/fs"
	"path"
	"time"
)

// file is one member of an archive.
type file struct {
	name    string
	content []byte
	mode    fs.FileMode
}

// epoch dates every member, so that the same sources give the same archive.
var epoch = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)

// addAll copies each file to the writer that create gives for it.
func addAll(files []file, create func(file) (io.Writer, error)) error {
	for _, f := range files {
		w, err := create(f)
		if err != nil {
			return err
		}
		if _, err := w.Write(f.content); err != nil {
			return err
		}
	}
	return nil
}

// tarOf returns a gzipped tar archive of files in one folder.
func tarOf(folder string, files []file) ([]byte, error) {
	var buffer bytes.Buffer
	compressor := gzip.NewWriter(&buffer)
	w := tar.NewWriter(compressor)
	err := addAll(files, func(f file) (io.Writer, error) {
		return w, w.WriteHeader(&tar.Header{Name: folder + "/" + f.name, Mode: int64(f.mode), Size: int64(len(f.content)), ModTime: epoch})
	})
	err = cmp.Or(err, w.Close(), compressor.Close())
	return buffer.Bytes(), err
}

// zipOf returns a zip archive of files in one folder.
func zipOf(folder string, files []file) ([]byte, error) {
	var buffer bytes.Buffer
	w := zip.NewWriter(&buffer)
	err := addAll(files, func(f file) (io.Writer, error) {
		header := &zip.FileHeader{Name: path.Join(folder, f.name), Method: zip.Deflate, Modified: epoch}
		header.SetMode(f.mode)
		return w.CreateHeader(header)
	})
	err = cmp.Or(err, w.Close())
	return buffer.Bytes(), err
}
