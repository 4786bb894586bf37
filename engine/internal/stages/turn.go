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

	index map[state[P]]int32
	plays []Play[P]
}

type state[P Position] struct {
	position P
	left     [2]uint8
	memo     uint8
}

type node[P Position] struct {
	state[P]
	legal              bool  // it is a legal move, or on the way to one
	via                int32 // the edge that first led here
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
		t = &turn[P]{index: map[state[P]]int32{}}
	}
	doublet, left := spin[0] == spin[1], [2]uint8{1, 1}
	if doublet {
		left = [2]uint8{r.Doublet, r.Doublet}
	}
	order := [2]int{0, 1}
	if spin[1] > spin[0] {
		order = [2]int{1, 0} // people write the larger first
	}
	t.nodes = append(t.nodes, node[P]{state: state[P]{position: p, left: left}})
	for n := int32(0); int(n) < len(t.nodes); n++ {
		t.nodes[n].firstEdge = int32(len(t.edges))
		for _, arrow := range order {
			if from := &t.nodes[n]; from.left[arrow] > 0 {
				t.plays = r.Plays(from.position, from.memo, spin[arrow], t.plays[:0])
				t.branch(n, arrow)
				if doublet {
					break
				}
			}
		}
		t.nodes[n].endEdge = int32(len(t.edges))
	}
	r.judge(t, spin)
	return t
}

func (r *Rules[P]) release(t *turn[P]) {
	t.nodes, t.edges, t.results = t.nodes[:0], t.edges[:0], t.results[:0]
	clear(t.index)
	r.spare.Put(t)
}

// branch adds an edge from a node for each of t.plays.
func (t *turn[P]) branch(from int32, arrow int) {
	left := t.nodes[from].left
	left[arrow]--
	for i := range t.plays {
		play := &t.plays[i]
		s := state[P]{position: play.After, left: left}
		if left != [2]uint8{} {
			s.memo = play.Memo
		}
		to, known := t.index[s]
		if !known {
			to = int32(len(t.nodes))
			t.index[s] = to
			t.nodes = append(t.nodes, node[P]{state: s, via: int32(len(t.edges))})
		}
		t.edges = append(t.edges, edge{from, to, play.Steps})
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
		// A result is known by the state that has no arrows left.
		n, w := &t.nodes[i], worth(i)
		result := state[P]{position: n.position}
		if _, n.legal = t.index[result]; n.legal {
			continue
		}
		if w != Always {
			if whole || w < best {
				continue
			}
			best = w
		}
		n.legal, t.index[result] = true, i
		t.results = append(t.results, i)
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
