package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestPostgres(t *testing.T) { run(t, postgresSuites) }

// examples/postgresql holds these rules to the answers of a real server.
var postgresSuites = declare(
	suite{
		name: "PostgresJSONB", rule: equiv.PostgresJSONB(),
		equal: [][]string{
			{`{"b":1e2,"a":"\u00e9"}`, `{"a": "é", "b": 100}`, `{"a": "é", "b": 100.0}`},
			{`1.50`, `15.0e-1`, `1.5`, `1.500`, `-1.50`}, {`100.0`, `1.000e2`, `1.00e2`},
			{`-0.0`, `0e-1`, `0`, `0.00`}, {`-0`, `0e5`, `0.0`}, {`1e-30`, `0.1e-29`, `1.0e-30`},
		},
		invalid: map[string]string{`{"a":1,"a":2}`: "same key twice", `1.0e2000000`: "limit"},
	},
	suite{
		name: "PostgresInterval", rule: equiv.PostgresInterval(),
		equal: [][]string{
			{"P1D", "1 day", "24 hours"}, {"1 month", "1 mon", "30 days"}, {"1h30m", "1:30", "90"},
			{"1.5 weeks", "10 days 12:00:00", "252 hours"}, {"P-1DT2H", "-1 days +02:00:00", "-22 hours"},
			{" 1mon2d\n", "P1M2D", "P2D"}, {"1s500ms", "1.5s", "1s"}, {"PT1.5M", "00:01:30", "P1M"}, {"0.001ms", "00:00:00.000001", "0"},
		},
		// PostgreSQL 18 refuses the first of each.
		oneWay: [][]string{
			{"+P1D", "P1D", "P2D"}, {"-P1D", "P-1D", "P1D"}, {"p1d", "P1D", "P2D"}, {"P1D\n", "P1D", "P2D"}, {"PT1,5S", "1.5s", "1s"},
			{"1w2d", "1w 2d", "1w"}, {"1000ns", "1us", "1ms"}, {"1 mo", "1 mon", "1m"}, {"1h 1h", "2h", "1h"}, {"1.h", "1h", "2h"},
			{"1.5s 1ms", "1.501s", "1.5s"}, {"1 hour 01:00", "2h", "1h"}, {"-.5h", "-0.5h", "0.5h"}, {"\u00a01d", "1d", "2d"},
		},
		invalid: map[string]string{
			"-1h30m": "minus sign", "1.02:00:00": "end of the days", "0.125 years": "part of a year", "P1.5M": "part of a year",
			"00:00:00.0000005": "microseconds", "0.0005 ms": "microseconds", "1.5us": "microseconds", "1 day ago": "expected",
		},
	},
)
