//go:build unix

package main

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

// PostgreSQL is the oracle for random texts that a rule parses: the rule must
// accept the answer, and texts with one key must all get one answer.
func TestRulesAgreeWithPostgreSQL(t *testing.T) {
	t.Parallel()
	db := startServer(t)
	db.exec("SET DateStyle = ISO; SET IntervalStyle = postgres")
	const (
		sign     = "|||-|+"
		number   = "0|1|2|12|24|30|90|010|1.5|0.5|.25|1.|0.125|0.1|1.0005|0.000001|0.0000005"
		unit     = "y|years|mon|months|w|d| day| DAYS|h| hours|m| min|s| secs|ms|us"
		clock    = "|||| 1:30| 01:30:00| -02:00:00| +24:00:00|02:00:00|1.02:00:00| 0:0:1.5| 00:00:00.0000015"
		jsonNum  = "0|1|10|100|1.0|1.00|0.0|0.10|9007199254740993"
		exponent = "|||e0|e1|E+2|e-1|e-2|e30|e-30"
		group    = "0|00|1|ffff|FFFF|0db8"
	)
	for _, tt := range []struct {
		sqlType string
		rule    equiv.Rule
		pieces  []string // one choice from each makes a text
	}{
		{"interval", equiv.PostgresInterval(), []string{sign, number, "|" + unit, clock}},
		{"interval", equiv.PostgresInterval(), []string{sign, number, unit, "| | |, | -| +", number, unit, clock}},
		{"interval", equiv.PostgresInterval(), []string{"P", "||1Y|0.5Y|-1Y", "||1M|12M|1.5M", "||1W|1.5W", "||7D|1.5D|-0.5D", "|T24H|T-1H30M|T1.5M|T0.0000015S"}},
		{"jsonb", equiv.PostgresJSONB(), []string{`{"a":[|{ "b":1, "\u0061" : [`, "|-", jsonNum, exponent, "]}"}},
		{"inet", equiv.CIDR(), []string{"::|1::|0:0:0:0:0:", group, ":", "1.2.3.4|102:304|0:0", "|/128|/64|/0"}},
		{"timestamptz", equiv.Time(equiv.RoundTo(time.Microsecond)), []string{
			"2030-01-01|1900-01-01", "T| ", "00:00:00.|05:30:59.", "000000|000001|000002|123456|999999", "|4|5|50|6|4999|5001|50000001", "Z|+00|-0800|+05:30",
		}},
	} {
		random, answers := rand.New(rand.NewPCG(1, 2)), map[string]string{}
		for range 1000 {
			text := draw(random, tt.pieces)
			key, err := tt.rule.Key(text)
			if err != nil {
				continue
			}
			var got string
			err = db.conn.QueryRow(t.Context(), "SELECT $1::text::"+tt.sqlType+"::text", text).Scan(&got)
			if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && strings.HasPrefix(refusal.Code, "22") {
				continue // An apply would fail with PostgreSQL's own message.
			}
			must(t, err)
			if !tt.rule.Accepts(text, got) {
				t.Errorf("%v does not accept %q for %q", tt.rule, got, text)
			}
			if earlier, seen := answers[key]; seen && earlier != got {
				t.Errorf("%v calls %q equal to a text that is stored as %q, but it is stored as %q", tt.rule, text, earlier, got)
			}
			answers[key] = got
		}
		if len(answers) < 40 {
			t.Errorf("%v was tried on only %d values", tt.rule, len(answers))
		}
	}
}

func draw(random *rand.Rand, pieces []string) string {
	var text strings.Builder
	for _, piece := range pieces {
		choices := strings.Split(piece, "|")
		text.WriteString(choices[random.IntN(len(choices))])
	}
	return text.String()
}
