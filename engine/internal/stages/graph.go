package stages

import (
	"cmp"
	"slices"

	"parlour/engine"
)

// turnGraph holds all that a spin can do, legal or not. A node is a position with the arrows that are left, and an edge
// plays one arrow. The graph is built breadth first, so every edge leads to a later node.
type turnGraph[P Position] struct {
	nodes   []node[P]
	edges   []edge
	results []int32 // a legal leaf for each distinct position

	// index is a hash table of the numbers of all nodes but the first, with 0 for a free slot. A Go map would take as
	// long as all the rest of the work.
	index []int32
	plays []Play[P] // a buffer for Rules.Plays
}

// remainder is what is left to play of the turn.
type remainder struct {
	left [2]uint8
	memo uint8
}

type node[P Position] struct {
	position P
	remainder
	hash               uint32 // the sum of the hashes of the steps from the first node
	legal              bool   // it is a legal move, or on the way to one
	via                int32  // the edge that first led here
	firstEdge, endEdge int32  // the range of the edges that leave it
}

func (n *node[P]) isLeaf() bool { return n.firstEdge == n.endEdge }

type edge struct {
	from, to int32
	steps    Steps
}

// explore builds the graph of a spin and marks its legal leaves. The caller must release it.
func (r *Rules[P]) explore(p P, spin engine.Spin) *turnGraph[P] {
	t, ok := r.graphs.Get().(*turnGraph[P])
	if !ok {
		t = new(turnGraph[P])
	}
	t.reindex(64)
	left := [2]uint8{1, 1}
	if spin[0] == spin[1] {
		left = [2]uint8{r.DoubletPlays, r.DoubletPlays}
	}
	t.nodes = append(t.nodes, node[P]{position: p, remainder: remainder{left: left}})
	for n := int32(0); int(n) < len(t.nodes); n++ {
		t.nodes[n].firstEdge = int32(len(t.edges))
		for _, arrow := range playOrder(spin, t.nodes[n].left) {
			t.plays = r.Plays(t.nodes[n].position, t.nodes[n].memo, spin[arrow], t.plays[:0])
			t.addEdges(n, arrow)
		}
		t.nodes[n].endEdge = int32(len(t.edges))
	}
	r.markLegal(t, spin)
	return t
}

// playOrder lists the indexes of the arrows that can be played next. The larger comes first, as people write it. The
// arrows of a doublet are alike, so only one is tried.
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

func (r *Rules[P]) release(t *turnGraph[P]) {
	t.nodes, t.edges, t.results = t.nodes[:0], t.edges[:0], t.results[:0]
	r.graphs.Put(t)
}

// addEdges adds an edge from a node for each of t.plays, which play the arrow with the given index.
func (t *turnGraph[P]) addEdges(from int32, arrow int) {
	r := remainder{left: t.nodes[from].left}
	r.left[arrow]--
	for i := range t.plays {
		play := &t.plays[i]
		if r.left != [2]uint8{} { // after the last arrow the memo is dropped, so that equal results share a node
			r.memo = play.Memo
		}
		to := t.findOrAdd(&play.After, r, t.nodes[from].hash+play.Steps.hash())
		t.edges = append(t.edges, edge{from, to, play.Steps})
	}
}

// markLegal marks the legal leaves, and lists their distinct results. A leaf that has played every arrow is always
// legal. One that is stuck with arrows left is legal if its Priority allows, or if a legal leaf has the same position.
func (r *Rules[P]) markLegal(t *turnGraph[P], spin engine.Spin) {
	var stuck []int32
	for i := range t.nodes {
		if n := &t.nodes[i]; n.left == [2]uint8{} {
			n.legal = true
			t.results = append(t.results, int32(i))
		} else if n.isLeaf() {
			stuck = append(stuck, int32(i))
		}
	}
	canPlayAll := len(t.results) > 0
	priorityOf := func(i int32) int { return r.Priority(t.nodes[i].position, spin, t.nodes[i].left) }
	slices.SortStableFunc(stuck, func(a, b int32) int { return cmp.Compare(priorityOf(b), priorityOf(a)) })
	highest := 0
	for _, i := range stuck {
		// Every result is indexed under its position with no arrows left, which is how a duplicate is found.
		n := &t.nodes[i]
		isNewResult := *t.slot(&n.position, remainder{}, n.hash) == 0
		if isNewResult {
			if priority := priorityOf(i); priority != AlwaysLegal {
				if canPlayAll || priority < highest {
					continue
				}
				highest = priority
			}
			t.findOrAdd(&n.position, remainder{}, n.hash) // may move t.nodes, so n is not used again
			t.results = append(t.results, i)
		}
		t.nodes[i].legal = true
	}
}

// numberLegal marks the nodes that lead to a legal leaf, and numbers all the legal ones.
func (t *turnGraph[P]) numberLegal() (numbers []int, count int) {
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
func (t *turnGraph[P]) appendRoute(steps []engine.Step, n int32) []engine.Step {
	if n == 0 {
		return steps
	}
	e := &t.edges[t.nodes[n].via]
	return append(t.appendRoute(steps, e.from), e.steps.list()...)
}
