package journal_test

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/respgen/respgen/gen"
	"github.com/respgen/respgen/gen/server"
	"github.com/respgen/respgen/gen/server/servertest"
	"github.com/respgen/respgen/session"
	"github.com/respgen/respgen/session/journal"
)

// payer is a program that pays invoices until it is killed. The test binary
// becomes one when RESPGEN_PAYER holds these settings.
type payer struct {
	Place  place
	URL    string // of the model
	Ledger string // the file that gets a line for each payment
}

func TestMain(m *testing.M) {
	var p payer
	if json.Unmarshal([]byte(os.Getenv("RESPGEN_PAYER")), &p) != nil {
		m.Run()
		return
	}
	j := journal.File(p.Place.Path)
	if p.Place.Path == "" {
		db, err := sql.Open(p.Place.Database.Driver, p.Place.Database.Source)
		if err != nil {
			log.Fatal(err)
		}
		j = journal.SQL(db, "chat")
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute) // in case the test dies first
	err := session.ErrConflict
	for errors.Is(err, session.ErrConflict) {
		err = p.payOn(ctx, j)
	}
	cancel()
	log.Fatal(err)
}

func (p payer) open(ctx context.Context, j session.Journal) (*session.Session, error) {
	client, err := gen.NewClient(gen.WithBaseURL(p.URL), gen.WithAPIKey("test"))
	if err != nil {
		return nil, err
	}
	pay := session.Func("pay", "", func(_ context.Context, args struct{ Invoice int }) (string, error) {
		ledger, err := os.OpenFile(p.Ledger, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return "", err
		}
		_, err = fmt.Fprintln(ledger, args.Invoice)
		time.Sleep(time.Millisecond) // the bank has paid, and its answer is on the way
		return "paid", errors.Join(err, ledger.Close())
	})
	return session.Open(ctx, j, client, gen.Request{Model: "m", Store: new(false)}, session.WithTools(pay))
}

func (p payer) payOn(ctx context.Context, j session.Journal) error {
	s, err := p.open(ctx, j)
	if err != nil {
		return err
	}
	fmt.Println("open")
	_, err = s.Continue(ctx)
	for err == nil || errors.Is(err, session.ErrSettled) {
		_, err = s.Send(ctx, gen.Text("Pay the next two."))
	}
	return err
}

// accountant is the model. It numbers invoices by the calls that it can see, so a
// call that a journal lost would be paid again.
func accountant(_ context.Context, request *gen.Request, out *server.Emitter) error {
	items := request.Input.(gen.Items)
	if _, asked := items[len(items)-1].(*gen.Message); !asked {
		return out.Text("Done.")
	}
	next := len(callsIn(items))
	return errors.Join(out.Call("pay", invoice(next)), out.Call("pay", invoice(next+1)))
}

func invoice(number any) string { return fmt.Sprintf(`{"Invoice":%v}`, number) }

func callsIn(items gen.Items) (calls []*gen.FunctionCall) {
	for _, item := range items {
		if call, ok := item.(*gen.FunctionCall); ok {
			calls = append(calls, call)
		}
	}
	return calls
}

// start starts a process, and returns a function that kills it once it has opened the journal and run for a while.
func (p payer) start(t *testing.T) (kill func(after time.Duration)) {
	settings, err := json.Marshal(p)
	check(t, err)
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), os.Args[0])
	command.Env, command.Stderr = append(os.Environ(), "RESPGEN_PAYER="+string(settings)), &stderr
	stdout, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	return func(after time.Duration) {
		bufio.NewScanner(stdout).Scan()
		time.Sleep(after)
		_ = command.Process.Kill()
		_ = command.Wait()
		if stderr.Len() > 0 {
			t.Fatalf("the process failed: %s", &stderr)
		}
	}
}

// audit finishes the conversation and holds it against the ledger. It returns how
// many payments were made, and how many calls a kill left in doubt.
func (p payer) audit(t *testing.T) (payments, inDoubt int) {
	var s *session.Session
	// A database may still be carrying out the last statement of a process that was killed.
	for err := session.ErrConflict; errors.Is(err, session.ErrConflict); {
		if s, err = p.open(t.Context(), p.Place.open(t)); err == nil {
			_, err = s.Continue(t.Context())
		}
		if !errors.Is(err, session.ErrConflict) && !errors.Is(err, session.ErrSettled) {
			check(t, err)
		}
	}
	paid := map[string]int{}
	for number := range strings.FieldsSeq(string(read(t, p.Ledger))) {
		paid[invoice(number)]++
		payments++
	}
	told := map[string]string{}
	for _, item := range s.Transcript() {
		if output, ok := item.(*gen.FunctionCallOutput); ok {
			told[output.CallID] = fmt.Sprint(output.Output)
		}
	}
	for _, call := range callsIn(s.Transcript()) {
		switch times, output := paid[call.Arguments], told[call.CallID]; {
		case times == 1 && output == "paid":
		case times <= 1 && strings.Contains(output, "taken effect"):
			inDoubt++
		default:
			t.Errorf("%s was paid %d times, and the model was told %q", call.Arguments, times, output)
		}
		delete(paid, call.Arguments)
	}
	if len(paid) > 0 {
		t.Errorf("these payments are not in the conversation: %v", paid)
	}
	return payments, inDoubt
}

func TestNoPaymentIsMadeTwiceWhenProcessesAreKilled(t *testing.T) {
	// A new conversation now and then keeps the requests short.
	conversations, kills := 1, 5
	if os.Getenv("RESPGEN_SLOW") == "1" {
		conversations, kills = 10, 20
	}
	for name, newPlace := range places {
		for _, racing := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s/racing=%v", name, racing), func(t *testing.T) {
				random := rand.New(rand.NewPCG(1, 2))
				moment := func() time.Duration { return time.Duration(random.Int64N(int64(30 * time.Millisecond))) }
				payments, inDoubt := 0, 0
				// On a slow machine, the processes may need more tries to get as far as a payment.
				for i := 0; i < conversations || payments == 0 && i < 20; i++ {
					model := servertest.New()
					model.SetDefault(servertest.Reply{Func: accountant})
					t.Cleanup(model.Close)
					p := payer{Place: newPlace(t), URL: model.URL, Ledger: filepath.Join(t.TempDir(), "ledger")}
					check(t, os.WriteFile(p.Ledger, nil, 0o600))
					for range kills {
						kill := p.start(t)
						if racing {
							p.start(t)(moment())
						}
						kill(moment())
					}
					made, doubted := p.audit(t)
					payments, inDoubt = payments+made, inDoubt+doubted
				}
				t.Logf("%d payments, and %d calls left in doubt", payments, inDoubt)
				if payments == 0 {
					t.Error("nothing was paid")
				}
			})
		}
	}
}
