package main

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"
)

// database is what the API takes and gives.
type database struct {
	Name     string
	Note     *string
	Password *string // Never returned.
	SizeGB   int64   // Taken only at creation. It then grows by itself.
	Backup   *backup // Chosen by the API unless it is sent.
	Endpoint string  // Made from the name.
}

type backup struct {
	Schedule string `tfsdk:"schedule"`
}

// client stands in for an API whose reads show a write only after lag. It keeps each
// database in a file.
type client struct {
	dir string
	lag time.Duration
}

type record struct {
	Shown, Latest *database
	LatestFrom    time.Time
}

func (c client) file(id string) string {
	return filepath.Join(c.dir, url.PathEscape(id)+".database.json")
}

func (c client) load(id string) (r record, err error) {
	data, err := os.ReadFile(c.file(id))
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if time.Now().After(r.LatestFrom) {
		r.Shown = r.Latest
	}
	return r, err
}

func (c client) save(id string, shown *database, db database) error {
	db.Password, db.Endpoint = nil, db.Name+".db.example.com"
	data, err := json.Marshal(record{shown, &db, time.Now().Add(c.lag)})
	if err != nil {
		return err
	}
	return os.WriteFile(c.file(id), data, 0o600)
}

// create answers with nothing but the new id.
func (c client) create(db database) (id string, err error) {
	id, db.Backup = rand.Text(), cmp.Or(db.Backup, &backup{Schedule: "daily"})
	return id, c.save(id, nil, db)
}

func (c client) update(id string, db database) error {
	r, err := c.load(id)
	if err != nil {
		return err
	}
	db.SizeGB, db.Backup = r.Latest.SizeGB+1, cmp.Or(db.Backup, r.Latest.Backup)
	return c.save(id, r.Shown, db)
}

func (c client) get(id string) (*database, error) {
	r, err := c.load(id)
	if err == nil && r.Shown == nil {
		err = fs.ErrNotExist
	}
	return r.Shown, err
}

func (c client) delete(id string) error { return os.Remove(c.file(id)) }

func notFound(err error) bool { return errors.Is(err, fs.ErrNotExist) }
