package search

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"strings"

	"hearth/backend/platform/database"
)

// Schema is the tables that all collections share. No id is ever used twice, so a copy in memory can tell what is new.
func Schema() database.Schema {
	return database.Schema{Owner: "search", Steps: []string{`
		CREATE TABLE search_items (
			id INTEGER PRIMARY KEY AUTOINCREMENT,
			collection TEXT NOT NULL,
			scope TEXT NOT NULL,
			owner INTEGER NOT NULL,
			part INTEGER NOT NULL,
			digest BLOB NOT NULL,
			heading TEXT NOT NULL,
			text TEXT NOT NULL
		) STRICT;
		CREATE INDEX search_items_owner ON search_items (collection, owner);
		CREATE INDEX search_items_digest ON search_items (digest);
		CREATE VIRTUAL TABLE search_terms USING fts5(terms, content = '', contentless_delete = 1,
			tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'");
		CREATE TABLE search_vectors (
			id INTEGER PRIMARY KEY AUTOINCREMENT,
			item INTEGER NOT NULL REFERENCES search_items ON DELETE CASCADE,
			model TEXT NOT NULL,
			vector BLOB NOT NULL, -- float32, little-endian
			UNIQUE (item, model)
		) STRICT;
		CREATE TABLE search_removals (count INTEGER NOT NULL) STRICT;
		INSERT INTO search_removals VALUES (0);
		CREATE TRIGGER search_vector_removed AFTER DELETE ON search_vectors BEGIN
			UPDATE search_removals SET count = count + 1;
		END`,
	}}
}

// Index is one collection of texts. Each text has an owner, such as a document, and a scope that a search must name.
type Index struct {
	db         *database.DB
	collection string
	embedder   Embedder
	vectors    vectorCache
}

// Item is one text that can be found.
type Item struct {
	part                 int
	heading, text, terms string
	digest               [sha256.Size]byte
}

// NewItem does the slow part of indexing, which is best kept out of a transaction. part says where in its owner the
// text is, such as a page. heading is searched with it in both ways, and keywords by keyword alone.
func NewItem(part int, heading, text, keywords string) Item {
	whole := embeddedText(heading, text)
	return Item{part, heading, text, terms(keywords + "\n" + whole), sha256.Sum256([]byte(whole))}
}

// NewIndex opens a collection.
func NewIndex(db *database.DB, collection string, embedder Embedder) *Index {
	return &Index{db: db, collection: collection, embedder: embedder}
}

func embeddedText(heading, text string) string { return strings.TrimSpace(heading + "\n" + text) }

// Replace makes items the owner's only texts, found by keyword at once. A text that the index already holds,
// under any owner, keeps its vector.
func (x *Index) Replace(ctx context.Context, tx *sql.Tx, scope string, owner int64, items []Item) error {
	var lastOld int64
	if err := tx.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) FROM search_items`).Scan(&lastOld); err != nil {
		return err
	}
	insertItem, err := tx.PrepareContext(ctx, `INSERT INTO search_items VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id`)
	if err != nil {
		return err
	}
	defer insertItem.Close()
	insertTerms, err := tx.PrepareContext(ctx, `INSERT INTO search_terms (rowid, terms) VALUES (?, ?)`)
	if err != nil {
		return err
	}
	defer insertTerms.Close()
	ids := make([]int64, len(items))
	for i, item := range items {
		if err := insertItem.QueryRowContext(ctx, x.collection, scope, owner, item.part, item.digest[:16], item.heading, item.text).Scan(&ids[i]); err != nil {
			return err
		}
	}
	// Not in the loop above, where FTS5 would write a segment for each item.
	for i, item := range items {
		if _, err := insertTerms.ExecContext(ctx, ids[i], item.terms); err != nil {
			return err
		}
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO search_vectors (item, model, vector)
		SELECT new.id, v.model, v.vector FROM search_items new
		CROSS JOIN search_vectors v ON v.item = (SELECT min(id) FROM search_items WHERE digest = new.digest)
		WHERE new.id > ?`, lastOld)
	if err != nil {
		return err
	}
	const old = `FROM search_items WHERE collection = ? AND owner = ? AND id <= ?`
	if _, err := tx.ExecContext(ctx, `DELETE FROM search_terms WHERE rowid IN (SELECT id `+old+`)`, x.collection, owner, lastOld); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `DELETE `+old, x.collection, owner, lastOld)
	return err
}

// Remove drops the owners' texts.
func (x *Index) Remove(ctx context.Context, tx *sql.Tx, owners ...int64) error {
	const theirs = `FROM search_items WHERE collection = ? AND owner IN (SELECT value FROM json_each(?))`
	if _, err := tx.ExecContext(ctx, `DELETE FROM search_terms WHERE rowid IN (SELECT id `+theirs+`)`, x.collection, list(owners)); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `DELETE `+theirs, x.collection, list(owners))
	return err
}

// withoutVector selects the items i of collection ?1 and the owners ?2 that have no vector from the model ?3.
const withoutVector = ` FROM search_items i WHERE collection = ?1 AND owner IN (SELECT value FROM json_each(?2))
	AND NOT EXISTS (SELECT 1 FROM search_vectors WHERE item = i.id AND model = ?3) `

// Embed makes vectors for up to limit of the owners' texts that have none, and says how many each owner still lacks.
func (x *Index) Embed(ctx context.Context, owners []int64, limit int) (lacking map[int64]int, err error) {
	model := x.embedder.Model()
	var ids []int64
	var texts []string
	err = x.db.Each(ctx, func(rows *sql.Rows) error {
		var id int64
		var heading, text string
		err := rows.Scan(&id, &heading, &text)
		ids, texts = append(ids, id), append(texts, embeddedText(heading, text))
		return err
	}, `SELECT id, heading, text`+withoutVector+`LIMIT ?4`, x.collection, list(owners), model, limit)
	if err != nil {
		return nil, err
	}
	vectors, err := x.embedder.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	err = x.db.Write(ctx, func(tx *sql.Tx) error {
		for i, id := range ids {
			// The item may have been removed, or embedded by someone else, in the meantime.
			_, err := tx.ExecContext(ctx, `INSERT OR IGNORE INTO search_vectors (item, model, vector)
				SELECT id, ?, ? FROM search_items WHERE id = ?`, model, pack(vectors[i]), id)
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	lacking = map[int64]int{}
	return lacking, x.db.Each(ctx, func(rows *sql.Rows) error {
		var owner int64
		var count int
		err := rows.Scan(&owner, &count)
		lacking[owner] = count
		return err
	}, `SELECT owner, count(*)`+withoutVector+`GROUP BY owner`, x.collection, list(owners), model)
}

// list is a JSON array, for json_each.
func list[T int64 | string](values []T) string {
	encoded, _ := json.Marshal(append([]T{}, values...))
	return string(encoded)
}
