package main

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"sync"
)

// client stands in for an API client, and keeps its teams in a file. Like a
// real service, it refuses a missing parent, a cycle, a name that is taken, and
// the deletion of a team that has children.
type client struct {
	file string
	mu   sync.Mutex
}

type remoteTeam struct{ Name, ParentID string }

type directory map[string]remoteTeam // by id

var errNoSuchTeam = errors.New("no such team")

func (c *client) create(t remoteTeam) (string, error) {
	id := rand.Text()
	return id, c.update(id, t)
}

func (c *client) update(id string, t remoteTeam) error {
	return c.with(func(all directory) error {
		for above := t.ParentID; above != ""; above = all[above].ParentID {
			if _, ok := all[above]; !ok || above == id {
				return errors.New("the parent is missing, or is below this team")
			}
		}
		for otherID, other := range all {
			if otherID != id && other.Name == t.Name {
				return errors.New("the name is taken")
			}
		}
		all[id] = t
		return nil
	})
}

func (c *client) delete(id string) error {
	return c.with(func(all directory) error {
		for _, other := range all {
			if other.ParentID == id {
				return errors.New("the team has children")
			}
		}
		delete(all, id)
		return nil
	})
}

func (c *client) get(id string) (t remoteTeam, err error) {
	err = c.with(func(all directory) error {
		var ok bool
		if t, ok = all[id]; !ok {
			return errNoSuchTeam
		}
		return nil
	})
	return t, err
}

func (c *client) idsByName() (map[string]string, error) {
	ids := map[string]string{}
	return ids, c.with(func(all directory) error {
		for id, t := range all {
			ids[t.Name] = id
		}
		return nil
	})
}

func (c *client) with(f func(directory) error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	all := directory{}
	data, err := os.ReadFile(c.file)
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := f(all); err != nil {
		return err
	}
	if data, err = json.Marshal(all); err != nil {
		return err
	}
	return os.WriteFile(c.file, data, 0o600)
}
