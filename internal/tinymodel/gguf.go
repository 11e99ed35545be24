package main

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"log"
)

//go:embed chatml.jinja
var chatTemplate string

// A setting is one entry of a GGUF file's metadata.
type setting struct {
	key string
	val any
}

func metadata(tokens []string, types []int32, id map[string]int) []setting {
	vocab := len(tokens)
	return []setting{
		{"general.architecture", "llama"},
		{"general.name", "tiny"},
		{"general.file_type", uint32(0)},
		{"llama.context_length", uint32(8192)},
		{"llama.embedding_length", uint32(dim)},
		{"llama.block_count", uint32(1)},
		{"llama.feed_forward_length", uint32(feedForward)},
		{"llama.attention.head_count", uint32(1)},
		{"llama.attention.head_count_kv", uint32(1)},
		{"llama.attention.layer_norm_rms_epsilon", float32(1e-6)},
		{"llama.rope.dimension_count", uint32(dim)},
		{"llama.rope.freq_base", float32(1e9)},
		{"llama.vocab_size", uint32(vocab)},
		{"tokenizer.ggml.model", "llama"},
		{"tokenizer.ggml.tokens", tokens},
		{"tokenizer.ggml.scores", make([]float32, vocab)},
		{"tokenizer.ggml.token_type", types},
		{"tokenizer.ggml.unknown_token_id", uint32(0)},
		{"tokenizer.ggml.bos_token_id", uint32(1)},
		{"tokenizer.ggml.eos_token_id", uint32(id["<|im_end|>"])},
		{"tokenizer.ggml.add_bos_token", false},
		{"tokenizer.ggml.add_space_prefix", false},
		{"tokenizer.chat_template", chatTemplate},
	}
}

// encode returns a GGUF file of version 3.
func encode(kv []setting, tensors []tensor) []byte {
	var b bytes.Buffer
	put := func(vals ...any) {
		for _, v := range vals {
			if s, ok := v.(string); ok {
				b.Write(binary.LittleEndian.AppendUint64(nil, uint64(len(s))))
				b.WriteString(s)
			} else if err := binary.Write(&b, binary.LittleEndian, v); err != nil {
				log.Fatal(err)
			}
		}
	}
	const u32, i32, f32, boolean, str, array uint32 = 4, 5, 6, 7, 8, 9
	put([]byte("GGUF"), uint32(3), uint64(len(tensors)), uint64(len(kv)))
	for _, e := range kv {
		put(e.key)
		switch v := e.val.(type) {
		case uint32:
			put(u32, v)
		case float32:
			put(f32, v)
		case bool:
			put(boolean, v)
		case string:
			put(str, v)
		case []float32:
			put(array, f32, uint64(len(v)), v)
		case []int32:
			put(array, i32, uint64(len(v)), v)
		case []string:
			put(array, str, uint64(len(v)))
			for _, s := range v {
				put(s)
			}
		}
	}
	var offset uint64 // every tensor here is a multiple of the 32-byte alignment
	for _, t := range tensors {
		put(t.name, uint32(len(t.shape)), t.shape, uint32(0) /* F32 */, offset)
		offset += uint64(4 * len(t.data))
	}
	put(make([]byte, -b.Len()&31))
	for _, t := range tensors {
		put(t.data)
	}
	return b.Bytes()
}
