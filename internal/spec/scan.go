package spec

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"
)

// The functions here find where JSON values begin and end, so that only those in use are decoded.
// They take and return offsets, and do not validate: on broken text they return stop, or nonsense.

// stop is the offset that ends a scan.
const stop = -1

var isStructural = [256]bool{'"': true, '{': true, '}': true, '[': true, ']': true}

func skipSpace(data []byte, at int) int {
	for at < len(data) && data[at] <= ' ' {
		at++
	}
	return at
}

func skipString(data []byte, at int) int {
	for at++; ; at++ {
		length := bytes.IndexByte(data[at:], '"')
		if length < 0 {
			return stop
		}
		at += length
		escapes := 0
		for data[at-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return at + 1
		}
	}
}

// skipValue returns the end of the value at an offset, or stop if it nests deeper than maxNesting.
func skipValue(data []byte, at int) int {
	if at >= len(data) {
		return stop
	}
	switch data[at] {
	case '"':
		return skipString(data, at)
	case '{', '[':
		return skipNested(data, at)
	}
	for at < len(data) && data[at] > ' ' && data[at] != ',' && !isStructural[data[at]] {
		at++
	}
	return at
}

func skipNested(data []byte, at int) int {
	for depth := 0; at < len(data); at++ {
		c := data[at]
		switch {
		case !isStructural[c]:
		case c == '"':
			if at = skipString(data, at); at == stop {
				return stop
			}
			at--
		case c == '{' || c == '[':
			if depth++; depth > maxNesting {
				return stop
			}
		default:
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return stop
}

// scanList calls element at each element of the array or member of the object at an offset, and
// returns its end. element returns the end of what it was given.
func scanList(data []byte, at int, open, closing byte, element func(at int) int) int {
	if at >= len(data) || data[at] != open {
		return stop
	}
	if next := skipSpace(data, at+1); next < len(data) && data[next] == closing {
		return next + 1
	}
	for {
		if at = element(skipSpace(data, at+1)); at == stop {
			return stop
		}
		at = skipSpace(data, at)
		if at < len(data) && data[at] == closing {
			return at + 1
		}
		if at == len(data) || data[at] != ',' {
			return stop
		}
	}
}

// scanObject is scanList for an object. member gets each key and the offset of its value.
func scanObject(data []byte, at int, member func(key []byte, at int) int) int {
	return scanList(data, at, '{', '}', func(at int) int {
		if at == len(data) || data[at] != '"' {
			return stop
		}
		end := skipString(data, at)
		if end == stop {
			return stop
		}
		colon := skipSpace(data, end)
		if colon == len(data) || data[colon] != ':' {
			return stop
		}
		return member(unquote(data[at:end]), skipSpace(data, colon+1))
	})
}

// unquote returns the content of a JSON string, without copying where it can.
func unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 && utf8.Valid(quoted) {
		return quoted[1 : len(quoted)-1]
	}
	var text string
	if json.Unmarshal(quoted, &text) != nil {
		return nil
	}
	return []byte(text)
}
