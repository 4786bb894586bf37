package stages

import "math/rand/v2"

// spotHash is a random number for each spot. It decides only where nodes lie in the index, so it may differ between
// runs.
var spotHash = func() (table [256]uint32) {
	for i := range table {
		table[i] = rand.Uint32()
	}
	return table
}()

// hash is what the steps add to a node's hash. The spots on the way cancel out, so every way from one position to
// another adds up to the same.
func (s *Steps) hash() (sum uint32) {
	for _, step := range s {
		sum += spotHash[step.To] - spotHash[step.From]
	}
	return sum
}

// findOrAdd returns the number of a node. A new node takes the edge that is added next as its via.
func (t *turnGraph[P]) findOrAdd(p *P, r remainder, hash uint32) int32 {
	if 3*len(t.nodes) > len(t.index) { // over a third full, so probes grow long
		t.reindex(16 * len(t.index))
	}
	slot := t.slot(p, r, hash)
	if *slot == 0 {
		*slot = int32(len(t.nodes))
		t.nodes = append(t.nodes, node[P]{position: *p, remainder: r, hash: hash, via: int32(len(t.edges))})
	}
	return *slot
}

// slot is the place in the index that holds a node, or the free place where it belongs. It probes linearly.
func (t *turnGraph[P]) slot(p *P, r remainder, hash uint32) *int32 {
	for i := hash; ; i++ {
		slot := &t.index[i&uint32(len(t.index)-1)]
		if *slot == 0 {
			return slot
		}
		if n := &t.nodes[*slot]; n.hash == hash && n.remainder == r && n.position == *p {
			return slot
		}
	}
}

// reindex gives the index a size, which must be a power of two.
func (t *turnGraph[P]) reindex(size int) {
	t.index = append(t.index[:0], make([]int32, size)...)
	for i := 1; i < len(t.nodes); i++ {
		n := &t.nodes[i]
		*t.slot(&n.position, n.remainder, n.hash) = int32(i)
	}
}
