package codec

import "encoding/json/jsontext"

// A rawCache has the compact form of raw JSON that was encoded before. Checking
// raw JSON is the slowest part of encoding, and the same tools' schemas go out
// with every request of a conversation. It is keyed by content, so edits are safe.
type rawCache struct {
	texts map[string]string
	size  int
}

const (
	maxCachedRaw = 16 << 10  // of one value
	rawCacheSize = 256 << 10 // of all, after which the cache starts afresh
	rawEntrySize = 64        // roughly what the map needs for an entry
)

// appendTo checks raw, and appends it to buf without the space between its tokens.
func (c *rawCache) appendTo(buf, raw []byte) ([]byte, error) {
	if len(raw) > maxCachedRaw {
		return jsontext.AppendFormat(buf, raw, lenientText...)
	}
	if text, ok := c.texts[string(raw)]; ok {
		return append(buf, text...), nil
	}
	start := len(buf)
	buf, err := jsontext.AppendFormat(buf, raw, lenientText...)
	if err == nil {
		c.add(string(raw), buf[start:])
	}
	return buf, err
}

func (c *rawCache) add(raw string, compact []byte) {
	if c.texts == nil {
		c.texts = map[string]string{}
	} else if c.size > rawCacheSize {
		clear(c.texts)
		c.size = 0
	}
	text := raw
	if text != string(compact) {
		text = string(compact)
		c.size += len(text)
	}
	c.texts[raw] = text
	c.size += len(raw) + rawEntrySize
}
