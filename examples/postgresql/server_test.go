//go:build unix

package main

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// A server is a throwaway PostgreSQL that has the table in devices.sql.
type server struct {
	t   *testing.T
	url string
	// conn is another client than the provider.
	conn *pgx.Conn
}

// startServer starts a server on loopback, which the end of the test stops and removes.
func startServer(t *testing.T) server {
	bin := findPrograms(t)
	dir, owner := serverFolder(t)
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(bin, name), args...)
		cmd.Dir, cmd.Env, cmd.SysProcAttr = dir, []string{"LC_ALL=C"}, &syscall.SysProcAttr{Credential: owner}
		return cmd
	}

	password := rand.Text()
	must(t, os.WriteFile(filepath.Join(dir, "password"), []byte(password), 0o644)) // Only the folder's owner gets to it.
	initdb := command("initdb", "-D", "data", "-U", "postgres", "--pwfile=password", "--auth=scram-sha-256", "-E", "UTF8", "--no-sync")
	if out, err := initdb.CombinedOutput(); err != nil {
		if owner != nil {
			t.Errorf("PostgreSQL refuses to run as root, so the user nobody must be able to read %s and %s.", bin, dir)
		}
		t.Fatalf("initdb: %v\n%s", err, out)
	}

	// The zone and styles are unusual, so that the provider cannot lean on the defaults.
	port := freePort(t)
	postgres := command("postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F",
		"--timezone=Asia/Kolkata", "--datestyle=SQL,DMY", "--intervalstyle=sql_standard")
	s := server{t: t, url: fmt.Sprintf("postgres://postgres:%s@127.0.0.1:%s/postgres?sslmode=disable", password, port)}
	s.conn = runUntilCleanup(t, postgres, s.url)
	s.exec(readFile(t, "devices.sql"))
	return s
}

func findPrograms(t *testing.T) string {
	if bin := os.Getenv("POSTGRES_BIN"); bin != "" {
		bin, err := filepath.Abs(bin)
		must(t, err)
		if _, err := exec.LookPath(filepath.Join(bin, "initdb")); err != nil {
			t.Fatalf("POSTGRES_BIN must be the folder that holds initdb and postgres: %v", err)
		}
		return bin
	}
	if initdb, err := exec.LookPath("initdb"); err == nil {
		initdb, err = filepath.EvalSymlinks(initdb) // postgres is beside the real one.
		must(t, err)
		return filepath.Dir(initdb)
	}
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); debian != nil {
		return filepath.Dir(debian[len(debian)-1])
	}
	const missing = "PostgreSQL is not installed. Install Debian's or conda-forge's package postgresql, " +
		"and put initdb on PATH or its folder in POSTGRES_BIN."
	if os.Getenv("REQUIRE_POSTGRES") == "1" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

// serverFolder returns a temporary folder and, under root, the user to run as.
// That user could not reach t.TempDir.
func serverFolder(t *testing.T) (string, *syscall.Credential) {
	dir, err := os.MkdirTemp("", "postgresql")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	if os.Geteuid() != 0 {
		return dir, nil
	}
	nobody, err := user.Lookup("nobody")
	must(t, err)
	uid, err := strconv.Atoi(nobody.Uid)
	must(t, err)
	gid, err := strconv.Atoi(nobody.Gid)
	must(t, err)
	must(t, os.Chown(dir, uid, gid))
	return dir, &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// runUntilCleanup starts postgres and returns a connection once it answers.
func runUntilCleanup(t *testing.T, postgres *exec.Cmd, url string) *pgx.Conn {
	log, err := os.Create(filepath.Join(postgres.Dir, "log"))
	must(t, err)
	defer log.Close()
	postgres.Stderr = log
	must(t, postgres.Start())
	t.Cleanup(func() {
		_ = postgres.Process.Signal(os.Interrupt) // a fast shutdown, which ends the sessions
		_ = postgres.Wait()
	})
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		conn, err := pgx.Connect(t.Context(), url)
		if err == nil {
			return conn
		}
		if time.Now().After(deadline) {
			t.Fatalf("PostgreSQL did not start: %v\n%s", err, readFile(t, log.Name()))
		}
	}
}

func (s server) exec(sql string) {
	s.t.Helper()
	_, err := s.conn.Exec(s.t.Context(), sql)
	must(s.t, err)
}

func readFile(t *testing.T, name string) string {
	content, err := os.ReadFile(name)
	must(t, err)
	return string(content)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
