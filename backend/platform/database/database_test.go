package database

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
)

var steps = []string{
	`CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')`,
	`ALTER TABLE notes ADD COLUMN tag TEXT`,
	`CREATE INDEX by_tag ON notes (tag)`,
}

func open(t *testing.T, home string, steps ...string) *DB {
	db, err := Open(t.Context(), home, Schema{"notes", steps})
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func count(t *testing.T, db *DB, query string) (n int) {
	require.NoError(t, db.One(t.Context(), []any{&n}, query))
	return n
}

func TestEachMigrationFollowsABackupOfItsOwn(t *testing.T) {
	home := filepath.Join(t.TempDir(), "a home #1, 100% é")
	require.NoError(t, os.Mkdir(home, 0o700))
	require.NoError(t, open(t, home, steps[0]).Close())
	require.NoDirExists(t, filepath.Join(home, "backups"))

	require.Equal(t, 1, count(t, open(t, home, steps...), `SELECT count(*) FROM notes WHERE tag IS NULL`))
	backups, _ := filepath.Glob(filepath.Join(home, "backups", "*"))
	require.Len(t, backups, 2)
	require.Contains(t, backups[0], "before-notes-2")

	restored := t.TempDir()
	require.NoError(t, os.Rename(backups[0], filepath.Join(restored, FileName)))
	require.Equal(t, 1, count(t, open(t, restored, steps[0]), `SELECT count(*) FROM notes WHERE text = 'kept'`))
}

func TestAFailedMigrationChangesNothing(t *testing.T) {
	home := t.TempDir()
	require.NoError(t, open(t, home, steps[0]).Close())
	_, err := Open(t.Context(), home, Schema{"notes", []string{steps[0], `DELETE FROM notes; SELECT nothing`}})
	require.ErrorContains(t, err, "migration 2 of notes")
	require.Equal(t, 1, count(t, open(t, home, steps[0]), `SELECT count(*) FROM notes`))
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	home := t.TempDir()
	require.NoError(t, open(t, home, steps...).Close())
	before, _ := os.ReadFile(filepath.Join(home, FileName))
	for _, older := range []Schema{{"notes", steps[:1]}, {"other", steps}} {
		_, err := Open(t.Context(), home, older)
		require.Equal(t, core.CodeNewerData, core.AsProblem(err).Code)
	}
	after, _ := os.ReadFile(filepath.Join(home, FileName))
	require.Equal(t, before, after)
}

func TestADamagedDatabaseIsSetAsideAndReported(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"overwritten": func([]byte) []byte { return []byte("not a database at all") },
		"emptied":     func([]byte) []byte { return []byte{} },
		"cut short":   func(data []byte) []byte { return data[:len(data)/2] },
		"one page":    func(data []byte) []byte { return append(data[:len(data)-4096], bytes.Repeat([]byte{0xAB}, 4096)...) },
	} {
		t.Run(name, func(t *testing.T) {
			home := t.TempDir()
			path := filepath.Join(home, FileName)
			require.NoError(t, open(t, home, steps...).Close())
			data, _ := os.ReadFile(path)
			data = damage(data)
			require.NoError(t, os.WriteFile(path, data, 0o600))

			require.NoError(t, open(t, home, steps...).Close())
			db := open(t, home, steps...)
			require.Contains(t, db.SetAside().Message, filepath.Join(home, damagedFolder), "the notice outlives a restart")
			kept, _ := filepath.Glob(filepath.Join(home, damagedFolder, "*.db"))
			require.Len(t, kept, 1)
			keptData, _ := os.ReadFile(kept[0])
			require.Equal(t, data, keptData)

			require.NoError(t, db.Acknowledge())
			require.Nil(t, db.SetAside())
		})
	}
}

func TestDamageInALargeFileIsSetAsideAfterAQueryMeetsIt(t *testing.T) {
	home := t.TempDir()
	db := open(t, home, steps[0])
	_, err := db.Exec(t.Context(), `WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 6000) INSERT INTO notes SELECT hex(zeroblob(500)) FROM n`)
	require.NoError(t, err)
	require.NoError(t, db.Close())
	path := filepath.Join(home, FileName)
	data, _ := os.ReadFile(path)
	copy(data[500*4096:], bytes.Repeat([]byte{0xAB}, 4096))
	require.NoError(t, os.WriteFile(path, data, 0o600))

	db = open(t, home, steps[0])
	err = db.Each(t.Context(), func(*sql.Rows) error { return nil }, `SELECT text FROM notes`)
	require.Equal(t, core.CodeDamaged, core.AsProblem(err).Code)
	require.NoError(t, db.Close())
	require.NotNil(t, open(t, home, steps[0]).SetAside())
}

func TestAFullDatabaseNamesTheDisk(t *testing.T) {
	db := open(t, t.TempDir(), steps[0])
	_, err := db.Exec(t.Context(), `PRAGMA max_page_count = 8; INSERT INTO notes VALUES (zeroblob(100000))`)
	require.Equal(t, core.CodeDiskFull, core.AsProblem(err).Code)
}

func TestSeveralOpenANewHomeAtOnce(t *testing.T) {
	home := t.TempDir()
	var all sync.WaitGroup
	failures := make(chan error, 8)
	for range cap(failures) {
		all.Go(func() {
			db, err := Open(t.Context(), home, Schema{"notes", steps})
			if err == nil {
				defer db.Close()
				_, err = db.Exec(t.Context(), `INSERT INTO notes (text) VALUES ('more')`)
			}
			failures <- err
		})
	}
	all.Wait()
	for range cap(failures) {
		require.NoError(t, <-failures)
	}
	require.Equal(t, 9, count(t, open(t, home, steps...), `SELECT count(*) FROM notes`))
}

func TestANewDatabaseIgnoresTheLogOfADeletedOne(t *testing.T) {
	crashed, home := t.TempDir(), t.TempDir()
	_, err := open(t, crashed, steps[0]).Exec(t.Context(), `INSERT INTO notes SELECT zeroblob(50000)`)
	require.NoError(t, err)
	log, err := os.ReadFile(filepath.Join(crashed, FileName+"-wal"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(home, FileName+"-wal"), log, 0o600))

	db := open(t, home, steps...)
	require.NoError(t, db.Check(t.Context()))
	require.Equal(t, 1, count(t, db, `SELECT count(*) FROM notes WHERE tag IS NULL`))
}

func TestDeletedTextLeavesTheFile(t *testing.T) {
	home := t.TempDir()
	db := open(t, home, steps[0])
	const secret = "my diagnosis. "
	_, err := db.Exec(t.Context(), `INSERT INTO notes VALUES (?), (?)`, secret, string(bytes.Repeat([]byte(secret), 2000)))
	require.NoError(t, err)
	_, err = db.Exec(t.Context(), `DELETE FROM notes WHERE text != 'kept'`)
	require.NoError(t, err)
	require.NoError(t, db.Close())
	file, err := os.ReadFile(filepath.Join(home, FileName))
	require.NoError(t, err)
	require.False(t, bytes.Contains(file, []byte(secret)))
}
