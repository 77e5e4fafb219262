package netfile

import "hash/maphash"

// textIndex finds nodes by name. Unlike a map of strings, it keeps a short name
// in its slot, so that a look-up costs one cache miss and not three.
type textIndex struct {
	slots []slot // open addressing; a power of two, and at most half full
	count int
}

type slot struct {
	key  nameKey
	next int32 // one more than the node, or 0 if the slot is free
}

// nameKey is a short name followed by its length, or a hash of a long one followed by longName.
type nameKey [12]byte

const longName = 255

var hashSeed = maphash.MakeSeed()

func keyOf(name []byte) (key nameKey) {
	last := len(key) - 1
	if len(name) <= last {
		key[last] = byte(copy(key[:], name))
		return key
	}
	for k, hash := 0, maphash.Bytes(hashSeed, name); hash != 0; k, hash = k+1, hash>>8 {
		key[k] = byte(hash)
	}
	key[last] = longName
	return key
}

func (x *textIndex) home(key nameKey) int {
	return int(maphash.Bytes(hashSeed, key[:]) & uint64(len(x.slots)-1))
}

// find returns the node with this name, or -1. names are those of all nodes.
func (x *textIndex) find(name []byte, names []string) int32 {
	if x.count == 0 {
		return -1
	}
	key := keyOf(name)
	for k := x.home(key); ; k = (k + 1) & (len(x.slots) - 1) {
		s := &x.slots[k]
		if s.next == 0 || s.key == key && (key[len(key)-1] != longName || names[s.next-1] == string(name)) {
			return s.next - 1
		}
	}
}

// add enters a node whose name is new.
func (x *textIndex) add(name []byte, node int32) {
	x.count++
	if 2*x.count > len(x.slots) {
		old := x.slots
		x.slots = make([]slot, max(16, 2*len(old)))
		for _, s := range old {
			if s.next != 0 {
				x.place(s)
			}
		}
	}
	x.place(slot{keyOf(name), node + 1})
}

func (x *textIndex) place(s slot) {
	k := x.home(s.key)
	for x.slots[k].next != 0 {
		k = (k + 1) & (len(x.slots) - 1)
	}
	x.slots[k] = s
}

// renumber moves each node to its new place.
func (x *textIndex) renumber(places []int32) {
	for k, s := range x.slots {
		if s.next != 0 {
			x.slots[k].next = places[s.next-1] + 1
		}
	}
}
