package stages

import "math/rand/v2"

// spotHash decides only where nodes lie in the index, so it need not be the same twice.
var spotHash = func() (table [256]uint32) {
	for i := range table {
		table[i] = rand.Uint32()
	}
	return table
}()

// hash adds up to the same along every way from one position to another.
func (s *Steps) hash() (sum uint32) {
	for _, step := range s {
		sum += spotHash[step.To] - spotHash[step.From]
	}
	return sum
}

// reach finds a node, or adds it as the end of the next edge.
func (t *turn[P]) reach(p *P, r rest, hash uint32) int32 {
	if 3*len(t.nodes) > len(t.index) {
		t.reindex(16 * len(t.index))
	}
	slot := t.slot(p, r, hash)
	if *slot == 0 {
		*slot = int32(len(t.nodes))
		t.nodes = append(t.nodes, node[P]{position: *p, rest: r, hash: hash, via: int32(len(t.edges))})
	}
	return *slot
}

// slot is where a node is in the index, or belongs.
func (t *turn[P]) slot(p *P, r rest, hash uint32) *int32 {
	for i := hash; ; i++ {
		slot := &t.index[i&uint32(len(t.index)-1)]
		if n := &t.nodes[*slot]; *slot == 0 || n.hash == hash && n.rest == r && n.position == *p {
			return slot
		}
	}
}

// reindex gives the index a size, which must be a power of two.
func (t *turn[P]) reindex(size int) {
	t.index = append(t.index[:0], make([]int32, size)...)
	for i := 1; i < len(t.nodes); i++ {
		n := &t.nodes[i]
		*t.slot(&n.position, n.rest, n.hash) = int32(i)
	}
}
