package compile

import "encoding/binary"

// memo remembers what was built from each place in the graph, so that paths
// which meet again share the rest. They do if they agree on just those
// registers that the rest turned out to read: a dead store keeps nothing apart.
type memo struct {
	// readSets lists, for each place, the sets of registers that its versions read.
	readSets map[place]*readSet
	key      []byte
}

type readSet struct {
	registers registerSet
	// versions is keyed by the values of the registers.
	versions map[string]*Decision
	// only takes the place of versions where there are no registers, as is usual.
	only *Decision
	next *readSet
}

func (m *memo) keyOf(set *registerSet, regs *registers) []byte {
	m.key = m.key[:0]
	for register := range set.all() {
		m.key = binary.LittleEndian.AppendUint32(m.key, uint32(regs.values[register].id))
	}
	return m.key
}

// find returns the version of a place for the registers as they are now, and those that it reads.
func (m *memo) find(at place, regs *registers, steps *int64) (*Decision, *registerSet) {
	for set := m.readSets[at]; set != nil; set = set.next {
		*steps++
		if set.only != nil {
			return set.only, &set.registers
		}
		if d := set.versions[string(m.keyOf(&set.registers, regs))]; d != nil {
			return d, &set.registers
		}
	}
	return nil, nil
}

func (m *memo) add(at place, read *registerSet, regs *registers, d *Decision) {
	first := m.readSets[at]
	set := first
	for set != nil && set.registers != *read {
		set = set.next
	}
	if set == nil {
		set = &readSet{registers: *read, next: first}
		m.readSets[at] = set
	}
	if *read == (registerSet{}) {
		set.only = d
		return
	}
	if set.versions == nil {
		set.versions = map[string]*Decision{}
	}
	set.versions[string(m.keyOf(read, regs))] = d
}
