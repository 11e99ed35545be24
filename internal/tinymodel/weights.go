package main

import (
	"log"
	"slices"
)

// The model is a state machine. Each token's embedding is 1 in the dimension of its
// state and 0 elsewhere, and the output matrix maps a state to the piece that comes
// next. At the newline that ends a prompt, attention looks back for a trigger, and
// adds the state in which that trigger's script starts.
const (
	dim         = 64 // the length of an embedding, which is also the size of the one head
	feedForward = 32

	otherState, newlineState = 0, 1
	// steady is a dimension that rotary position encoding barely turns, so that
	// attention through it does not depend on how far back a trigger is.
	steady = dim - 2
)

type tensor struct {
	name  string
	shape []uint64 // the first is the length of a row, which is the input side
	data  []float32
}

// network holds the weights while they are being set. A matrix is indexed by row*dim + column.
type network struct {
	tensors                  []tensor
	embedding, output        []float32
	query, key, value, merge []float32

	id      map[string]int // of each token, by its text
	stateOf map[int]int    // by a token's id
	states  int
}

func byteID(b byte) int { return 3 + int(b) }

// weights returns the tensors that make the model follow the scripts.
func weights(id map[string]int) []tensor {
	n := &network{id: id, stateOf: map[int]int{byteID('\n'): newlineState}, states: newlineState + 1}
	n.addTensors()
	n.preferToClose()

	// Only a newline attends to triggers; every other token looks away from them.
	for state := range dim {
		n.query[steady*dim+state] = -16
	}
	n.query[steady*dim+newlineState] = 16
	for rank, script := range scripts {
		n.addScript(rank, script.trigger, script.pieces)
	}

	for _, token := range id {
		state, ok := n.stateOf[token]
		if !ok {
			state = otherState
		}
		n.embedding[token*dim+state] = 1
	}
	return n.tensors
}

func (n *network) addTensors() {
	for _, name := range []string{"output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"} {
		// With 1/sqrt(dim), RMSNorm keeps an embedding as it is.
		n.tensors = append(n.tensors, tensor{name + ".weight", []uint64{dim}, slices.Repeat([]float32{0.125}, dim)})
	}
	n.embedding, n.output = n.matrix("token_embd", dim, len(n.id)), n.matrix("output", dim, len(n.id))
	n.query, n.key = n.matrix("blk.0.attn_q", dim, dim), n.matrix("blk.0.attn_k", dim, dim)
	n.value, n.merge = n.matrix("blk.0.attn_v", dim, dim), n.matrix("blk.0.attn_output", dim, dim)
	// The format wants a feed-forward block. This one is all zeros, and does nothing.
	n.matrix("blk.0.ffn_gate", dim, feedForward)
	n.matrix("blk.0.ffn_up", dim, feedForward)
	n.matrix("blk.0.ffn_down", feedForward, dim)
}

func (n *network) matrix(name string, columns, rows int) []float32 {
	data := make([]float32, columns*rows)
	n.tensors = append(n.tensors, tensor{name + ".weight", []uint64{uint64(columns), uint64(rows)}, data})
	return data
}

// preferToClose makes the model finish its JSON soon when a grammar forbids the script's next piece.
func (n *network) preferToClose() {
	for token, logit := range map[int]float32{
		n.id["<|im_end|>"]: 120, byteID('"'): 100, byteID('}'): 80, byteID(']'): 60, byteID(','): 40, byteID('0'): 20,
		n.id[" "]: -40, byteID(' '): -40, byteID('\n'): -40, byteID('\t'): -40, byteID('\r'): -40,
	} {
		for state := range dim {
			n.output[token*dim+state] = logit
		}
	}
}

// addScript chains a script's pieces. Of two triggers in a prompt, the one of higher rank draws the attention.
func (n *network) addScript(rank int, trigger string, pieces []string) {
	from := newlineState
	if trigger != "" {
		seen := n.stateAfter(trigger)
		from = n.newState()
		n.key[steady*dim+seen] = 10 * float32(rank)
		n.value[rank*dim+seen] = 1
		n.merge[from*dim+rank] = 100
	}
	for _, piece := range pieces {
		n.output[n.id[piece]*dim+from] = 200
		from = n.stateAfter(piece)
	}
}

func (n *network) stateAfter(piece string) int {
	if _, ok := n.stateOf[n.id[piece]]; !ok {
		n.stateOf[n.id[piece]] = n.newState()
	}
	return n.stateOf[n.id[piece]]
}

func (n *network) newState() int {
	if n.states == dim {
		log.Fatalf("the scripts need more than %d states", dim)
	}
	n.states++
	return n.states - 1
}
