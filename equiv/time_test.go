package equiv_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestTime(t *testing.T) { run(t, timeSuites) }

// Location reports a nil zone.
var newYork, _ = time.LoadLocation("America/New_York")

var timeSuites = declare(
	suite{
		name: "Time", rule: equiv.Time(),
		equal: [][]string{
			{"2030-01-02T03:04:05.750Z", "2030-01-02 03:04:05.75+00", "2030-01-02T03:04:05Z", "2030-01-02T03:04:05.75"},
			{"2030-01-02T03:04:00Z", "2030-01-02T08:34+05:30", "2030-01-02T03:04:00+05:30"}, {"2030-01-02T03:04Z", "2030-01-02T08:34+0530", "2030-01-02T08:34+0500"},
			{"2030-01-01T00:00:00Z", "2029-12-31T16:00:00-0800", "2030-01-01"},
			{"2030-01-01T00:00:00.0000000001Z", "2030-01-01T01:00:00.00000000010+01:00", "2030-01-01T00:00:00Z", "2030-01-01T00:00:00.0000000002Z"},
		},
		invalid: map[string]string{"2030-02-30T00:00:00Z": "in range", "2030-01-02T03:04:05": "with a zone", "1893456000": "expected"},
	},
	suite{
		name: "Time with layouts", rule: equiv.Time(equiv.Layouts(time.DateOnly, time.RFC1123, "01/02/2006", "02/01/2006"), equiv.UnixTime(time.Millisecond)),
		equal: [][]string{
			{"2030-01-01", "1893456000000", "1893456000001", "1893456000"}, {"01/13/2030", "13/01/2030", "14/01/2030"},
			{"1.893456000123E12", "2030-01-01T00:00:00.123Z", "2030-01-01T00:00:00.123000000123Z"},
			{"Tue, 01 Jan 2030 00:00:00 GMT", "2030-01-01T00:00:00Z", "Tue, 01 Jan 2030 00:00:00 PST"},
		},
		invalid: map[string]string{"01/02/2030": "two layouts", "1e900": "expected"},
	},
	suite{
		name: "Time in a location", rule: equiv.Time(equiv.Layouts(time.DateTime), equiv.Location(time.FixedZone("JST", 9*60*60))),
		equal: [][]string{{"2030-01-01 09:00:00", "2030-01-01T00:00:00Z", "2030-01-01T09:00:00Z"}},
	},
	suite{
		name: "Time with summer time", rule: equiv.Time(equiv.Layouts(time.DateTime), equiv.Location(newYork)),
		equal:   [][]string{{"2030-03-10 03:30:00", "2030-03-10T07:30:00Z", "2030-03-10 01:30:00"}, {"2030-11-03 02:30:00", "2030-11-03T07:30:00Z", "2030-11-03 00:30:00"}},
		invalid: map[string]string{"2030-03-10 02:30:00": "in range", "2030-11-03 01:30:00": "in range"},
	},
	suite{
		name: "Time truncated", rule: equiv.Time(equiv.TruncateTo(time.Second)),
		equal: [][]string{{"2030-01-02T03:04:05.75Z", "2030-01-02T03:04:05Z", "2030-01-02T03:04:06Z"}},
	},
	suite{
		name: "Time rounded", rule: equiv.Time(equiv.RoundTo(time.Second)),
		equal: [][]string{{"2030-01-02T03:04:05.75Z", "2030-01-02T03:04:06Z", "2030-01-02T03:04:05Z"}},
		oneWay: [][]string{
			{"2030-01-02T03:04:05.5Z", "2030-01-02T03:04:05Z", "2030-01-02T03:04:04Z", "2030-01-02T03:04:04.5Z"},
			{"2030-01-02T03:04:05.5Z", "2030-01-02T04:04:06+01:00", "2030-01-02T03:04:07Z", "2030-01-02T03:04:06.5Z"},
		},
	},
)
