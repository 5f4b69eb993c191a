package search

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

// vectorCache is a collection's vectors at a byte a number: enough to choose candidates, which are then scored exactly.
type vectorCache struct {
	mu    sync.Mutex
	model string
	// newest and removals say which state of the database this is a copy of, whichever process wrote it.
	newest, removals int64
	entries          []vectorEntry
}

type vectorEntry struct {
	item, owner int64
	scope       string
	scale       float32
	values      []int8
}

// nearest gives the items within the query's reach whose vectors are closest to vector.
func (x *Index) nearest(ctx context.Context, query Query, vector []float32, count int) ([]int64, error) {
	cache := &x.vectors
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if err := x.refresh(ctx); err != nil {
		return nil, err
	}
	type candidate struct {
		item  int64
		score float32
	}
	best := make([]candidate, 0, count+1)
	wanted, _ := quantize(vector)
	for i := range cache.entries {
		entry := &cache.entries[i]
		if !slices.Contains(query.Scopes, entry.scope) || (len(query.Owners) > 0 && !slices.Contains(query.Owners, entry.owner)) {
			continue
		}
		score := float32(dotBytes(wanted, entry.values)) * entry.scale
		if len(best) == count && score <= best[count-1].score {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, score, func(c candidate, score float32) int { return cmp.Compare(score, c.score) })
		best = slices.Insert(best, at, candidate{entry.item, score})
		best = best[:min(len(best), count)]
	}
	items := make([]int64, len(best))
	for i, found := range best {
		items[i] = found.item
	}
	return items, nil
}

// refresh reads only what has changed since it last ran.
func (x *Index) refresh(ctx context.Context) error {
	cache := &x.vectors
	if model := x.embedder.Model(); model != cache.model {
		cache.model, cache.newest, cache.entries = model, 0, nil
	}
	var removals int64
	if err := x.db.One(ctx, []any{&removals}, `SELECT count FROM search_removals`); err != nil {
		return err
	}
	if removals != cache.removals && len(cache.entries) > 0 {
		alive := make(map[int64]bool, len(cache.entries))
		err := x.db.Each(ctx, func(rows *sql.Rows) error {
			var item int64
			err := rows.Scan(&item)
			alive[item] = true
			return err
		}, `SELECT item FROM search_vectors WHERE model = ?`, cache.model)
		if err != nil {
			return err
		}
		cache.entries = slices.DeleteFunc(cache.entries, func(entry vectorEntry) bool { return !alive[entry.item] })
	}
	cache.removals = removals
	var numbers []float32
	return x.db.Each(ctx, func(rows *sql.Rows) error {
		var entry vectorEntry
		var id int64
		var packed sql.RawBytes
		if err := rows.Scan(&id, &entry.item, &entry.owner, &entry.scope, &packed); err != nil {
			return err
		}
		numbers = unpack(numbers, packed)
		entry.values, entry.scale = quantize(numbers)
		cache.entries, cache.newest = append(cache.entries, entry), id
		return nil
	}, `SELECT v.id, i.id, i.owner, i.scope, v.vector FROM search_vectors v CROSS JOIN search_items i ON i.id = v.item
		WHERE v.id > ? AND v.model = ? AND i.collection = ? ORDER BY v.id`, cache.newest, cache.model, x.collection)
}

func quantize(vector []float32) (values []int8, scale float32) {
	var largest float32
	for _, number := range vector {
		largest = max(largest, number, -number)
	}
	scale = cmp.Or(largest, 1) / math.MaxInt8
	values = make([]int8, len(vector))
	for i, number := range vector {
		values[i] = int8(math.RoundToEven(float64(number / scale)))
	}
	return values, scale
}

func dotBytes(a, b []int8) int32 {
	var even, odd int32
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		even += int32(a[0])*int32(b[0]) + int32(a[2])*int32(b[2])
		odd += int32(a[1])*int32(b[1]) + int32(a[3])*int32(b[3])
	}
	for i := range min(len(a), len(b)) {
		even += int32(a[i]) * int32(b[i])
	}
	return even + odd
}

func pack(vector []float32) []byte {
	packed := make([]byte, 0, 4*len(vector))
	for _, number := range vector {
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(number))
	}
	return packed
}

// unpack overwrites into.
func unpack(into []float32, packed []byte) []float32 {
	for into = into[:0]; len(packed) >= 4; packed = packed[4:] {
		into = append(into, math.Float32frombits(binary.LittleEndian.Uint32(packed)))
	}
	return into
}
