package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/gen/server/servertest"
	"github.com/respgen/respgen/gen/ws"
	"github.com/respgen/respgen/internal/sqltest"
)

// TestMain lets the test binary stand in for the proxy's.
func TestMain(m *testing.M) {
	if os.Getenv("RESPGEN_RUN_PROXY") != "" {
		main()
		return
	}
	m.Run()
}

// A process is the proxy as its users run it.
type process struct {
	*exec.Cmd
	*gen.Client
	url string
	log *bufio.Scanner
}

func launch(t *testing.T, args ...string) *process {
	p := &process{Cmd: exec.Command(os.Args[0], append(args, "-addr", "127.0.0.1:0")...)}
	p.Env = append(os.Environ(), "RESPGEN_RUN_PROXY=1")
	stderr, err := p.StderrPipe()
	if err != nil || p.Start() != nil {
		t.Fatal("the proxy did not start: ", err)
	}
	t.Cleanup(p.kill)
	p.log = bufio.NewScanner(stderr)
	p.url = p.await(t, "serving at ")
	if p.Client, err = gen.NewClient(gen.WithBaseURL(p.url), gen.WithAPIKey("key"), gen.WithMaxRetries(0)); err != nil {
		t.Fatal(err)
	}
	return p
}

// await returns what follows some text in the log.
func (p *process) await(t *testing.T, text string) string {
	for p.log.Scan() {
		if _, rest, found := strings.Cut(p.log.Text(), text); found {
			return rest
		}
		t.Log(p.log.Text())
	}
	t.Fatalf("the proxy never said %q", text)
	return ""
}

func (p *process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

// countingUpstream answers with the number of items that it was given.
func countingUpstream(t *testing.T) string {
	upstream := servertest.New()
	t.Cleanup(upstream.Close)
	upstream.SetDefault(servertest.Reply{Func: func(_ context.Context, req *gen.Request, out *server.Emitter) error {
		return out.Text(strconv.Itoa(len(server.InputItems(req.Input))))
	}})
	return upstream.URL
}

func (p *process) say(t *testing.T, previous string, wantItems int) *gen.Response {
	t.Helper()
	r, err := p.CreateResponse(t.Context(), &gen.Request{PreviousResponseID: previous, Input: gen.Text("Hi")})
	if err != nil || r.OutputText() != strconv.Itoa(wantItems) {
		t.Fatalf("the model read %q items (%v), want %d", r.OutputText(), err, wantItems)
	}
	return r
}

func storeURL(database sqltest.Database) string {
	if database.Driver == "sqlite" {
		return "sqlite:" + database.Source
	}
	return database.Source
}

func TestTwoProcessesShareAStore(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, database sqltest.Database) {
		args := []string{"-upstream", countingUpstream(t), "-store", storeURL(database)}
		proxies, previous := []*process{launch(t, args...), launch(t, args...)}, ""
		for i := range 6 {
			previous = proxies[i%2].say(t, previous, 2*i+1).ID
		}
		proxies[1].kill()
		proxies[0].say(t, previous, 13)
	})
}

// A cable carries connections to the database, while it is plugged in.
type cable struct {
	mu        sync.Mutex
	unplugged bool
	conns     []net.Conn
}

func (c *cable) setUnplugged(unplugged bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unplugged = unplugged
	for _, conn := range c.conns {
		_ = conn.Close()
	}
}

func (c *cable) carry(near net.Conn, address string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	far, err := net.Dial("tcp", address)
	if err != nil {
		_ = near.Close()
		return
	}
	c.conns = append(c.conns, near, far)
	if c.unplugged {
		_ = near.Close()
	}
	go io.Copy(near, far) //nolint:errcheck // it ends when either is closed
	go io.Copy(far, near) //nolint:errcheck // likewise
}

func TestDatabaseGoesDownAndComesBack(t *testing.T) {
	database, err := url.Parse(sqltest.PostgreSQL(t).Source)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	line, address := new(cable), database.Host
	defer line.setUnplugged(true)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			line.carry(conn, address)
		}
	}()
	database.Host = listener.Addr().String()
	p := launch(t, "-upstream", countingUpstream(t), "-store", database.String())
	first := p.say(t, "", 1)

	line.setUnplugged(true)
	_, err = p.CreateResponse(t.Context(), &gen.Request{PreviousResponseID: first.ID, Input: gen.Text("Hi")})
	if !strings.Contains(fmt.Sprint(err), "store of responses is unavailable") {
		t.Errorf("going on gave %v", err)
	}
	if *p.say(t, "", 1).Store {
		t.Error("a response claims to be stored")
	}
	line.setUnplugged(false)
	p.say(t, first.ID, 3)
}

func TestSIGTERMLetsASocketsTurnFinish(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no SIGTERM")
	}
	begun, release := make(chan struct{}), make(chan struct{})
	upstream := servertest.New(servertest.Reply{Func: func(ctx context.Context, _ *gen.Request, out *server.Emitter) error {
		close(begun)
		select {
		case <-release:
		case <-ctx.Done():
		}
		return out.Text("whole")
	}})
	defer upstream.Close()
	p := launch(t, "-upstream", upstream.URL)
	socket, err := ws.Dial(t.Context(), p.Client)
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	answer := make(chan string, 1)
	go func() {
		r, err := socket.CreateResponse(t.Context(), &gen.Request{Input: gen.Text("Hi")})
		answer <- fmt.Sprint(r.OutputText(), " ", err)
	}()
	<-begun
	if err := p.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	p.await(t, "shutting down")
	close(release)
	if got, err := <-answer, p.Wait(); got != "whole <nil>" || err != nil {
		t.Errorf("got %s, and the proxy ended with %v", got, err)
	}
}

func TestPeakMemoryOfFiftyLargeRequests(t *testing.T) {
	if os.Getenv("RESPGEN_SLOW") == "" || runtime.GOOS != "linux" || isRaceBuild() {
		t.Skip("needs RESPGEN_SLOW, Linux and no race detector")
	}
	const answer = `{"id":"r","status":"completed","store":false,"output":[]}`
	smallItem := `{"role":"user","content":"` + strings.Repeat("x", 72) + `"}`
	inputs := map[string]string{
		"one text":    `"` + strings.Repeat("x", 10<<20) + `"`,
		"many lines":  `"` + strings.Repeat(strings.Repeat("x", 62)+`\n`, 10<<20/64) + `"`,
		"small items": "[" + strings.Repeat(smallItem+",", 10<<20/len(smallItem)) + smallItem + "]",
	}
	run := func(t *testing.T, store, input string, resend bool) {
		p := launch(t, "-upstream", replaying(t, 200, "application/json", []byte(answer)), "-store", store)
		var first strings.Builder
		body := `{"input":` + input + `}`
		post(t, p.url+"/responses", body, &first)
		if !resend {
			body = `{"input":"Hi","previous_response_id":"` + regexp.MustCompile(`resp_\w+`).FindString(first.String()) + `"}`
		}
		var clients sync.WaitGroup
		for range 50 {
			clients.Go(func() {
				status, header := post(t, p.url+"/responses", body, io.Discard)
				if status != http.StatusOK && (status != http.StatusServiceUnavailable || header.Get("Retry-After") == "") {
					t.Errorf("got %d", status)
				}
			})
		}
		clients.Wait()
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
		peak, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
		if t.Logf("the peak was %d MB", peak*1024/1e6); err != nil || peak*1024 > 512e6 {
			t.Error("that is too much")
		}
	}
	for name, input := range inputs {
		t.Run(name+" in memory", func(t *testing.T) { run(t, "", input, false) })
	}
	sqltest.Each(t, func(t *testing.T, database sqltest.Database) { run(t, storeURL(database), inputs["one text"], false) })
	t.Run("sent whole and not stored", func(t *testing.T) { run(t, "", inputs["one text"]+`,"store":false`, true) })
}

func isRaceBuild() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func TestStoreURLs(t *testing.T) {
	for url, want := range map[string]string{
		"postgresql://u:p@127.0.0.1/db": "pgx postgresql://u:p@127.0.0.1/db",
		"sqlite:chat.db":                "sqlite chat.db",
		"sqlite:///var/chat.db":         "sqlite /var/chat.db",
		"file:chat.db?mode=rwc":         "sqlite file:chat.db?mode=rwc",
		`C:\chat.db`:                    `sqlite C:\chat.db`,
		"mysql://u:secret@127.0.0.1/db": " ",
		"sqlite::memory:":               " ",
	} {
		driver, source, err := parseStoreURL(url)
		if driver+" "+source != want || (err != nil) != (want == " ") || strings.Contains(fmt.Sprint(err), "secret") {
			t.Errorf("%s: got %s %s, %v", url, driver, source, err)
		}
	}
}
