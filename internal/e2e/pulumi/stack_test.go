package pulumi

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/armgen/armgen/internal/e2e/harness"
	"github.com/armgen/armgen/internal/mock"
	"github.com/armgen/armgen/internal/runtime/mapping"
)

const (
	subscription = "00000000-0000-0000-0000-000000000000"
	token        = "static-test-token"
)

// stack is a Pulumi YAML project with one stack, and the mock that it deploys to.
type stack struct {
	t     *testing.T
	dir   string
	env   []string
	azure *mock.Server
}

func newStack(t *testing.T, s selection, options mock.Options) *stack {
	t.Helper()
	options.Token = token
	azure := mock.New(options)
	s.visit(t, azure.Add)
	server := httptest.NewServer(azure)
	t.Cleanup(server.Close)

	home := t.TempDir()
	plugins := []string{filepath.Dir(s.generate(t).Build(t, "pulumi-resource-azure")), languages(t), os.Getenv("PATH")}
	st := &stack{t: t, dir: t.TempDir(), azure: azure, env: []string{
		"PATH=" + strings.Join(plugins, string(os.PathListSeparator)), "HOME=" + home, "USER=test",
		"PULUMI_HOME=" + home, "PULUMI_BACKEND_URL=file://" + home, "PULUMI_CONFIG_PASSPHRASE=test", "PULUMI_STACK=test",
		"PULUMI_SKIP_UPDATE_CHECK=true", "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION=true",
		"ARM_ENDPOINT=" + server.URL, "ARM_ACCESS_TOKEN=" + token, "ARM_SUBSCRIPTION_ID=" + subscription,
	}}
	st.write("")
	st.run("stack", "init", "test")
	return st
}

// write sets the program, of which it takes all but the name and the runtime.
func (s *stack) write(program string) {
	s.t.Helper()
	harness.WriteFile(s.t, filepath.Join(s.dir, "Pulumi.yaml"), "name: example\nruntime: yaml\n"+program)
}

func (s *stack) command(args ...string) *exec.Cmd {
	s.t.Helper()
	command := exec.CommandContext(s.t.Context(), cli(s.t), append([]string{"--non-interactive", "--color=never"}, args...)...)
	command.Dir, command.Env = s.dir, s.env
	return command
}

func (s *stack) run(args ...string) string {
	s.t.Helper()
	output, err := s.command(args...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("pulumi %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

func (s *stack) fail(args ...string) string {
	s.t.Helper()
	output, err := s.command(args...).CombinedOutput()
	if err == nil {
		s.t.Fatalf("pulumi %s succeeded:\n%s", strings.Join(args, " "), output)
	}
	return string(output)
}

// state returns the stack's state as it is stored, with its secrets encrypted.
func (s *stack) state() string {
	s.t.Helper()
	return s.run("stack", "export")
}

func (s *stack) outputs() map[string]string {
	s.t.Helper()
	text, err := s.command("stack", "output", "--json").Output()
	check(s.t, err)
	var outputs map[string]string
	check(s.t, json.Unmarshal(text, &outputs))
	return outputs
}

// expect checks a value of a resource in the mock, given as JSON text.
func (s *stack) expect(id string, at mapping.Pointer, want string) {
	s.t.Helper()
	if got := mapping.FormatJSON(at.Get(s.azure.Resource(id))); got != want {
		s.t.Errorf("%s of %s is %s, want %s", at, id, got, want)
	}
}

// tamper changes a resource behind Pulumi's back.
func (s *stack) tamper(id string, at mapping.Pointer, value any) {
	body := s.azure.Resource(id)
	at.Set(body, value)
	s.azure.Store(id, body)
}

func contains(t *testing.T, output string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(output, want) {
			t.Errorf("%q is missing from:\n%s", want, output)
		}
	}
}
