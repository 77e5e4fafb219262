package store

import (
	"os"
	"sync"
)

// maxOpenFiles is far below any system's limit. A study may have a log for each of 100,000 shards.
const maxOpenFiles = 16

// openFiles reads from any number of files, and keeps only a few of them open.
type openFiles struct {
	mutex sync.RWMutex // held for reading while a file is in use
	files map[string]*os.File
}

func (o *openFiles) readAt(path string, data []byte, offset int64) error {
	o.mutex.RLock()
	file := o.files[path]
	if file != nil {
		defer o.mutex.RUnlock()
		_, err := file.ReadAt(data, offset)
		return err
	}
	o.mutex.RUnlock()
	if err := o.open(path); err != nil {
		return err
	}
	return o.readAt(path, data, offset)
}

func (o *openFiles) open(path string) error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.files[path] != nil {
		return nil
	}
	o.closeDownTo(maxOpenFiles - 1)
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	if o.files == nil {
		o.files = map[string]*os.File{}
	}
	o.files[path] = file
	return nil
}

func (o *openFiles) closeAll() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.closeDownTo(0)
}

func (o *openFiles) closeDownTo(count int) {
	for path, file := range o.files {
		if len(o.files) <= count {
			return
		}
		_ = file.Close() // only read
		delete(o.files, path)
	}
}
