package siblings_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
)

type queue struct {
	ID, DeadLetter string
	Encrypted      bool
}

func queues() siblings.Graph[queue] {
	return siblings.Graph[queue]{
		Refs:    func(q queue) []string { return []string{q.DeadLetter} },
		Changed: func(prior, planned queue) bool { return prior.Encrypted != planned.Encrypted },
		Create: func(_ context.Context, key string, planned queue, refs map[string]queue) (queue, error) {
			fmt.Printf("create %s, dead letters to %q\n", key, refs[planned.DeadLetter].ID)
			planned.ID = "id-" + key
			return planned, nil
		},
		Update: func(_ context.Context, key string, prior, planned queue, refs map[string]queue) (queue, error) {
			fmt.Printf("update %s, dead letters to %q\n", key, refs[planned.DeadLetter].ID)
			planned.ID = prior.ID
			return planned, nil
		},
		Delete: func(_ context.Context, key string, _ queue) error {
			fmt.Println("delete", key)
			return nil
		},
	}
}

func ExampleGraph_Apply() {
	g, ctx := queues(), context.Background()

	nodes, err := g.Apply(ctx, nil, map[string]queue{"orders": {DeadLetter: "failed"}, "failed": {}})
	fmt.Println(len(nodes), err)

	nodes, err = g.Apply(ctx, nodes, map[string]queue{"orders": {DeadLetter: "retry"}, "retry": {}})
	fmt.Println(len(nodes), err)
	// Output:
	// create failed, dead letters to ""
	// create orders, dead letters to "id-failed"
	// 2 <nil>
	// create retry, dead letters to ""
	// update orders, dead letters to "id-retry"
	// delete failed
	// 2 <nil>
}

func ExampleGraph_Plan() {
	// Someone has deleted "failed", so Read has dropped it.
	prior := map[string]queue{"orders": {DeadLetter: "retry"}, "retry": {DeadLetter: "failed"}}
	planned := map[string]queue{"orders": {DeadLetter: "retry"}, "retry": {DeadLetter: "failed"}, "failed": {}}

	changes, err := queues().Plan(prior, planned)
	fmt.Println(changes["failed"].Action, changes["retry"].Action, changes["orders"].Action, err)
	// Output: create update keep <nil>
}

func ExampleGraph_Validate() {
	fmt.Println(queues().Validate(map[string]queue{
		"orders": {DeadLetter: "retyr"},
		"retry":  {DeadLetter: "failed"},
		"failed": {DeadLetter: "retry"},
	}))
	// Output:
	// "orders" refers to "retyr", which is not a key of this map. Did you mean "retry"?
	// These references form a cycle: "failed" -> "retry" -> "failed". Remove one of them.
}

func ExampleRecord() {
	createQueue := func(name string) (string, error) {
		if name == "" {
			return "", errors.New("no name")
		}
		return "id-" + name, nil
	}
	encrypt := func(string) error { return errors.New("no key") }

	g := queues()
	g.Create = func(ctx context.Context, key string, planned queue, _ map[string]queue) (queue, error) {
		id, err := createQueue(key)
		if err != nil {
			return queue{}, err
		}
		siblings.Record(ctx, queue{ID: id}) // it exists, and is not yet encrypted
		planned.ID = id
		return planned, encrypt(id)
	}

	nodes, err := g.Apply(context.Background(), nil, map[string]queue{"orders": {Encrypted: true}})
	fmt.Printf("%+v\n%v\n", nodes, err)
	// Output:
	// map[orders:{ID:id-orders DeadLetter: Encrypted:false}]
	// Cannot create "orders": no key
}
