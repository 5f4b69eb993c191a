package search

import (
	"errors"
	"runtime"
	"slices"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/ext/fts5"
)

// keywordTable is an FTS5 table in memory, so that a Ranker cuts, stems and weighs words exactly as an Index does.
type keywordTable struct {
	conn  *sqlite3.Conn
	texts []string
}

func newKeywordTable() (*keywordTable, error) {
	conn, err := sqlite3.Open(":memory:")
	if err != nil {
		return nil, err
	}
	if err = fts5.Register(conn); err == nil {
		err = conn.Exec(`CREATE VIRTUAL TABLE texts USING fts5(terms, content = '', ` + tokenizer + `)`)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	table := &keywordTable{conn: conn}
	runtime.AddCleanup(table, func(conn *sqlite3.Conn) { _ = conn.Close() }, conn)
	return table, nil
}

// fill makes the table hold texts, which costs nothing where it already does.
func (t *keywordTable) fill(texts []string) (err error) {
	if slices.Equal(t.texts, texts) {
		return nil
	}
	defer t.conn.Begin().End(&err)
	if err := t.conn.Exec(`INSERT INTO texts (texts) VALUES ('delete-all')`); err != nil {
		return err
	}
	insert, _, err := t.conn.Prepare(`INSERT INTO texts (rowid, terms) VALUES (?, ?)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	for i, text := range texts {
		if err := errors.Join(insert.BindInt(1, i), insert.BindText(2, terms(text)), insert.Exec()); err != nil {
			return err
		}
	}
	t.texts = slices.Clone(texts)
	return nil
}

func (t *keywordTable) match(expression string, found func(text int, score float64)) error {
	defer runtime.KeepAlive(t)
	query, _, err := t.conn.Prepare(`SELECT rowid, -bm25(texts) FROM texts WHERE texts MATCH ?`)
	if err != nil {
		return err
	}
	defer query.Close()
	if err := query.BindText(1, expression); err != nil {
		return err
	}
	for query.Step() {
		found(query.ColumnInt(0), query.ColumnFloat(1))
	}
	return query.Err()
}
