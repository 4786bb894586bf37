package stages

import (
	"cmp"
	"slices"

	"parlour/engine"
)

// turn is the graph of all that a spin can do, legal or not. It is built breadth
// first, so every edge leads to a later node.
type turn[P Position] struct {
	nodes   []node[P]
	edges   []edge
	results []int32 // a legal leaf for each distinct position

	// index is a hash table of the nodes but the first, with 0 for a free slot. A
	// map would take as long as all the rest.
	index []int32
	plays []Play[P]
}

// rest is what remains of the turn.
type rest struct {
	left [2]uint8
	memo uint8
}

type node[P Position] struct {
	position P
	rest
	hash               uint32 // of how the pieces have moved since the first node
	legal              bool   // it is a legal move, or on the way to one
	via                int32  // the edge that first led here
	firstEdge, endEdge int32
}

func (n *node[P]) isLeaf() bool { return n.firstEdge == n.endEdge }

type edge struct {
	from, to int32
	steps    Steps
}

func (r *Rules[P]) grow(p P, spin engine.Spin) *turn[P] {
	t, ok := r.spare.Get().(*turn[P])
	if !ok {
		t = new(turn[P])
	}
	t.reindex(64)
	left := [2]uint8{1, 1}
	if spin[0] == spin[1] {
		left = [2]uint8{r.Doublet, r.Doublet}
	}
	t.nodes = append(t.nodes, node[P]{position: p, rest: rest{left: left}})
	for n := int32(0); int(n) < len(t.nodes); n++ {
		t.nodes[n].firstEdge = int32(len(t.edges))
		for _, arrow := range playOrder(spin, t.nodes[n].left) {
			t.plays = r.Plays(t.nodes[n].position, t.nodes[n].memo, spin[arrow], t.plays[:0])
			t.branch(n, arrow)
		}
		t.nodes[n].endEdge = int32(len(t.edges))
	}
	r.judge(t, spin)
	return t
}

// playOrder lists the arrows that can be played next. The larger is first, as people
// write it, and of a doublet one will do.
func playOrder(spin engine.Spin, left [2]uint8) []int {
	switch {
	case left == [2]uint8{}:
		return nil
	case left[0] == 0:
		return []int{1}
	case left[1] == 0 || spin[0] == spin[1]:
		return []int{0}
	case spin[0] < spin[1]:
		return []int{1, 0}
	}
	return []int{0, 1}
}

func (r *Rules[P]) release(t *turn[P]) {
	t.nodes, t.edges, t.results = t.nodes[:0], t.edges[:0], t.results[:0]
	r.spare.Put(t)
}

// branch adds an edge from a node for each of t.plays.
func (t *turn[P]) branch(from int32, arrow int) {
	r := rest{left: t.nodes[from].left}
	r.left[arrow]--
	for i := range t.plays {
		play := &t.plays[i]
		if r.left != [2]uint8{} {
			r.memo = play.Memo
		}
		t.edges = append(t.edges, edge{from, t.reach(&play.After, r, t.nodes[from].hash+play.Steps.hash()), play.Steps})
	}
}

// judge marks the legal leaves, and lists their distinct results.
func (r *Rules[P]) judge(t *turn[P], spin engine.Spin) {
	var short []int32 // leaves with an arrow left over
	for i := range t.nodes {
		if n := &t.nodes[i]; n.left == [2]uint8{} {
			n.legal = true
			t.results = append(t.results, int32(i))
		} else if n.isLeaf() {
			short = append(short, int32(i))
		}
	}
	worth := func(i int32) int { return r.Worth(t.nodes[i].position, spin, t.nodes[i].left) }
	whole, best := len(t.results) > 0, 0
	slices.SortStableFunc(short, func(a, b int32) int { return cmp.Compare(worth(b), worth(a)) })
	for _, i := range short {
		// A result is known by its node with no arrows left.
		if n := &t.nodes[i]; *t.slot(&n.position, rest{}, n.hash) == 0 {
			if w := worth(i); w != Always {
				if whole || w < best {
					continue
				}
				best = w
			}
			t.reach(&n.position, rest{}, n.hash)
			t.results = append(t.results, i)
		}
		t.nodes[i].legal = true
	}
}

// numberLegal marks the nodes that lead to a legal leaf, and numbers all the legal ones.
func (t *turn[P]) numberLegal() (numbers []int, count int) {
	for _, e := range slices.Backward(t.edges) {
		if t.nodes[e.to].legal {
			t.nodes[e.from].legal = true
		}
	}
	numbers = make([]int, len(t.nodes))
	for i := range t.nodes {
		if t.nodes[i].legal {
			numbers[i] = count
			count++
		}
	}
	return numbers, count
}

// appendRoute appends the steps of the first way that was found to a node.
func (t *turn[P]) appendRoute(steps []engine.Step, n int32) []engine.Step {
	if n == 0 {
		return steps
	}
	e := &t.edges[t.nodes[n].via]
	return append(t.appendRoute(steps, e.from), e.steps.list()...)
}
