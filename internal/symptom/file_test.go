package symptom

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhatIsAdded(t *testing.T) {
	const a, b = `providerserver.Declare("x", "a", Fold()), // If so.`, `providerserver.Declare("x", "b", Fold()), // If so.`
	for why, c := range map[string]struct{ old, want string }{
		"a new file":           {"", a + "\n" + b + "\n"},
		"one is there":         {a + "\n", b + "\n"},
		"with another comment": {a + " It fails.\n", b + "\n"},
		"saved on Windows":     {"\ufeff" + a + "\r\n\t" + b + "\r\n", ""},
		"no final line end":    {a, "\n" + b + "\n"},
	} {
		assert.Equal(t, c.want, additions(c.old, []string{a, b, a}), why)
	}
}

// childVariable makes a test binary play another process, which uses the file that it names.
const childVariable = "SYMPTOM_TEST_FILE"

// child starts the running test again, and waits for its first line. Closing the result lets it go on.
func child(t *testing.T, name string) (*exec.Cmd, io.Closer) {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), childVariable+"="+name)
	in, err := cmd.StdinPipe()
	require.NoError(t, err)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	_, err = bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	return cmd, in
}

func awaitParent() {
	fmt.Println("ready")
	_, _ = io.ReadAll(os.Stdin)
}

func TestManyProcessesWriteEachLineOnce(t *testing.T) {
	var lines []string
	for i := range 40 {
		lines = append(lines, fmt.Sprint("// ", i, strings.Repeat("x", 5000)))
	}
	if name := os.Getenv(childVariable); name != "" {
		awaitParent()
		var writers sync.WaitGroup
		for _, line := range lines {
			writers.Go(func() { assert.NoError(t, appendNew(t.Context(), name, []string{line})) })
		}
		writers.Wait()
		return
	}
	name := filepath.Join(t.TempDir(), "findings.txt")
	children := map[*exec.Cmd]io.Closer{}
	for range 4 {
		cmd, waiting := child(t, name)
		children[cmd] = waiting
	}
	for _, waiting := range children {
		require.NoError(t, waiting.Close())
	}
	for cmd := range children {
		require.NoError(t, cmd.Wait())
	}
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.ElementsMatch(t, lines, strings.Split(strings.TrimSuffix(string(text), "\n"), "\n"))
}

func TestLockEndsWithItsProcess(t *testing.T) {
	if name := os.Getenv(childVariable); name != "" {
		file, err := openLocked(name)
		require.NoError(t, err)
		defer file.Close()
		awaitParent()
		return
	}
	name := filepath.Join(t.TempDir(), "findings.txt")
	holder, _ := child(t, name)
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, appendNew(interrupted, name, []string{"// a"}), errLocked)
	require.NoError(t, holder.Process.Kill())
	require.Error(t, holder.Wait())
	assert.NoError(t, appendNew(t.Context(), name, []string{"// a"}))
}
