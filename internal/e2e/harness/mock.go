package harness

import (
	"bufio"
	"os/exec"
	"strings"
	"testing"
)

// Mock runs armgen mock in the checkout's root until the test ends, and returns its endpoint.
func Mock(t testing.TB, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), Armgen(t), append([]string{"mock", "--quiet", "--delay", "1ms"}, args...)...)
	command.Dir, command.Stderr = Root(t), t.Output()
	output, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	endpoint, err := bufio.NewReader(output).ReadString('\n')
	check(t, err)
	return strings.TrimSpace(endpoint)
}

// Checkout is what the checkout's armgen.yaml selects, which Mock serves if it is given no selector.
func Checkout(t testing.TB) Generation {
	t.Helper()
	return Generation{Name: "checkout", Selectors: []string{"--config", Root(t, "armgen.yaml")}, Targets: []string{"client", "terraform", "bindings"}}
}
