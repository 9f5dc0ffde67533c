package rules_test

import (
	"cmp"
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/computed"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/internal/tfvalue"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/providerserver"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/semequal"
)

// replica is a resource whose reads follow a script, the last line of which repeats.
type replica struct {
	*thing
	d        *driver
	timeouts []time.Duration
	script   []string
	reads    int
}

func (r *replica) ConfigValidators(context.Context) (validators []resource.ConfigValidator) {
	for _, timeout := range r.timeouts {
		validators = append(validators, computed.ReadAfterWrite(timeout))
	}
	return validators
}

func (r *replica) Read(_ context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	line := r.script[min(r.reads, len(r.script)-1)]
	switch r.reads++; line {
	case "fail":
		resp.Diagnostics.AddError("Throttled", "slow down")
	case "panic":
		panic(line)
	default:
		resp.State.Raw = r.d.object(line)
	}
}

func driveReplica(t *testing.T, script []string, timeouts ...time.Duration) *replica {
	unread := semequal.NotReturned()
	user := attributes{"name": text(), "token": output(unread)}
	block := schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attributes{"a": text()}}}
	d := drive(t, schema.Schema{Blocks: map[string]schema.Block{"block": block}, Attributes: attributes{
		"v": text(), "n": number(), "id": id, "secret": text(unread), "token": output(unread),
		"mode": text(semequal.ServerDefault()), "users": objectList(user, semequal.Unordered("name")),
		"set": objectSet(attributes{"name": text(), "id": id}),
		"chosen": schema.StringAttribute{
			Optional: true, Computed: true, Validators: []validator.String{semequal.CreateOnly()},
		},
	}})
	r := &replica{thing: d.thing, d: d, timeouts: timeouts, script: script}
	d.server = providerserver.NewProtocol6(oneResource{r})()
	return r
}

func TestReadAfterWrite(t *testing.T) {
	const none, a, b = `null`, `{"v":"a","block":[]}`, `{"v":"b","block":[]}`
	const timedOut = "ERROR Write Not Confirmed: The API accepted the write, but after 1m0s a read "
	for why, c := range map[string]struct {
		prior, planned, wrote string
		reads                 []string
		want, message         string
		waited                time.Duration
	}{
		"the pauses double": {
			prior: a, planned: b, reads: []string{a, none, "fail", b}, want: b, waited: 700 * time.Millisecond,
		},
		"Read fills in what is unknown, and the rest is null": {
			prior: none, planned: `{"id":"?","token":"?","chosen":"?","block":[]}`,
			reads: []string{`{"id":"1","chosen":"c"}`}, want: `{"id":"1","chosen":"c","block":[]}`,
		},
		"Terraform takes these for the same": {
			prior: none, planned: `{"v":"é","n":0.1,"set":[{"name":"a","id":"?"},{"name":"b","id":"?"}],"block":[]}`,
			reads: []string{`{"v":"e\u0301","n":0.1,"set":[{"name":"b","id":"2"},{"name":"a","id":"1"}]}`},
			want:  `{"v":"e\u0301","n":0.1,"set":[{"name":"b","id":"2"},{"name":"a","id":"1"}],"block":[]}`,
		},
		"only the write returns the token": {
			prior: `{"token":"old","block":[]}`, planned: `{"v":"b","token":"?","block":[]}`,
			wrote: `{"v":"b","token":"new"}`, reads: []string{b}, want: `{"v":"b","token":"new","block":[]}`,
		},
		"each token stays with its element": {
			prior: none, planned: `{"users":[{"name":"a","token":"?"},{"name":"b","token":"?"}],"block":[]}`,
			wrote: `{"users":[{"name":"b","token":"2"},{"name":"a","token":"1"}]}`,
			reads: []string{`{"users":[{"name":"b"},{"name":"a"}]}`},
			want:  `{"users":[{"name":"a","token":"1"},{"name":"b","token":"2"}],"block":[]}`,
		},
		"the API stores it otherwise": {
			prior: `{"v":"a","secret":"1","block":[]}`, planned: `{"v":"b","secret":"2","n":1,"block":[]}`,
			reads: []string{`{"v":"B"}`}, want: `{"v":"B","secret":"1","block":[]}`,
			message: timedOut + "still differed from the plan in: n, v.", waited: time.Minute,
		},
		"a new object is never found": {
			prior: none, planned: `{"v":"a","id":"?","block":[]}`, wrote: `{"v":"a","id":"1"}`, reads: []string{none},
			want: `{"v":"a","id":"1","block":[]}`, message: timedOut + "did not find the object", waited: time.Minute,
		},
		"Read keeps failing": {
			prior: none, planned: a, reads: []string{"fail"}, want: a,
			message: "ERROR Throttled: slow down\n" + timedOut + "still failed", waited: time.Minute,
		},
		"Read panics": {
			prior: none, planned: `{"v":"a","id":"?","block":[]}`, reads: []string{"panic"}, want: a,
			message: "WARNING Schema Declaration Panicked",
		},
	} {
		t.Run(why, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r, began := driveReplica(t, c.reads, time.Minute), time.Now()
				d := r.d
				planned := d.object(c.planned)
				r.answer = d.object(cmp.Or(c.wrote, c.planned))
				resp, err := d.server.ApplyResourceChange(d.ctx, &tfprotov6.ApplyResourceChangeRequest{
					TypeName: "x_thing", PriorState: d.wire(d.object(c.prior)), PlannedState: d.wire(planned),
					Config: d.wire(tfvalue.WithoutUnknowns(planned)),
				})
				require.NoError(t, err)
				d.same(d.object(c.want), d.result(resp.NewState, resp.Diagnostics), why)
				assert.Equal(t, c.waited, time.Since(began))
				assert.Contains(t, d.messages(), c.message)
				assert.Equal(t, c.message == "", d.messages() == "", d.messages())
				assert.Less(t, r.reads, 20)
			})
		})
	}
}

// Under ServerDefault, an answer that still has a removed value may be old, or may be the default.
func TestReadAfterWriteWaitsForARemovalOnlyWithoutOtherSigns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for planned, want := range map[string]time.Duration{"a": time.Minute, "b": 0} {
			const set = `{"v":"a","mode":"auto","block":[]}`
			r := driveReplica(t, []string{set, `{"v":"` + planned + `","mode":"auto"}`}, time.Minute)
			d, began := r.d, time.Now()
			unset := d.object(`{"v":"` + planned + `","block":[]}`)
			d.same(unset, d.apply(d.apply(d.none(), d.object(set), d.object(set)), unset, unset), planned)
			assert.Equal(t, want, time.Since(began))
			assert.NotContains(t, d.messages(), "ERROR")
		}
	})
}

func TestReadAfterWriteSkipsAFailedWriteAndADelete(t *testing.T) {
	r := driveReplica(t, nil, time.Minute)
	d, state := r.d, r.d.v(`"a"`)
	d.apply(state, d.none(), d.none())
	r.fail = true
	planned := d.object(`{"v":"a","id":"?"}`)
	assert.True(t, d.apply(d.none(), planned, planned).IsFullyKnown(), "state takes no unknown")
	assert.Zero(t, r.reads)
}

func TestMisuseOfReadAfterWriteNamesTheFix(t *testing.T) {
	for want, timeouts := range map[string][]time.Duration{
		"computed.ReadAfterWrite needs a timeout above zero": {0},
		"is the second rule of its kind there. Keep one":     {time.Second, time.Minute},
	} {
		d := driveReplica(t, nil, timeouts...).d
		assert.Contains(t, d.validate(d.v(`null`)), want)
	}
}
