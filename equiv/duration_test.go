package equiv_test

import (
	"testing"
	"time"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestDuration(t *testing.T) { run(t, durationSuites) }

var durationSuites = declare(
	suite{
		name: "Duration", rule: equiv.Duration(),
		equal: [][]string{
			{"90m", "1h30m0s", "1h30ms"}, {"1.5h", "PT1H30M", "P1Y30M"}, {"90 minutes", "01:30:00", "00:01:30"},
			{"1w2d", "P9D", "P8D"}, {"1d", "24h", "1d1ns"}, {"1 day 02:00:00", "26h", "2h"}, {"1.02:00:00", "1 day, 2 hours", "02:00:00"},
			{"1 mon", "P1M", "30d", "720h", "PT1M"}, {"1 year 2 mons", "P14M", "425d"}, {"P1Y", "1y", "365d"},
			{"-1h30m", "-PT90M", "-30m", "90m"}, {"-1 days +02:00:00", "-22h", "-26h"}, {"1 mon -01:00:00.5", "P1MT-3600,5S", "P1MT-3599.5S"},
			{"23:59:59", "86399s", "24:00:00"}, {"1 day 24:00:00", "2d", "25d"},
			{"0", "PT0S", "0.1ns"}, {"1µs", "1000ns", "1ms"}, {"P400Y", "P4800M", "P401Y"}, {"1000000h", "60000000m", "1000000h1ns"},
		},
		oneWay: [][]string{
			{"24:00:00", "1.00:00:00", "24.00:00:00"}, {"-100:00:00", "-100h", "-100d"}, {"1.24:00:00", "P2D", "P1D"},
		},
		invalid: map[string]string{
			"5": "no unit", "1M": "two things", "1x": "unit", "01:30": "two fields", "-1h 30m": "minus", "": "expected", "P": "expected",
			"P1DT": "expected", "P1S": "expected", "1h-5m": "expected", "01:60:00": "expected", "1e2000000000s": "unit", "1h30": "unit", "-": "expected",
		},
	},
	suite{
		name: "Duration with options", rule: equiv.Duration(equiv.CalendarDays(), equiv.HoursAndMinutes(), equiv.DefaultUnit(time.Second)),
		equal: [][]string{{"1 week", "7 days", "168:00:00"}, {"1.5 days", "1 day 12:00:00", "36h"}, {"01:30", "5400", "90"}},
	},
	suite{name: "Duration with M for months", rule: equiv.Duration(equiv.NamedUnit("M", 30*24*time.Hour)), equal: [][]string{{"1M", "30d", "1m"}, {"1m", "60s", "30d"}}},
	suite{name: "Duration for Prometheus", rule: equiv.Duration(equiv.NamedUnit("y", 365*24*time.Hour)), equal: [][]string{{"1y", "365d", "P1Y"}}},
)
