package main

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/jackc/pgx/v5"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/siblings"
	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/tristate"
)

// rolesAPI makes the calls for one role. siblings puts them in order.
type rolesAPI struct{ db database }

func (a rolesAPI) Create(ctx context.Context, _ string, planned role, refs map[string]role) (got role, err error) {
	err = a.db.transact(ctx, func(tx pgx.Tx) error {
		name := planned.Name.ValueString()
		if _, err := tx.Exec(ctx, "CREATE ROLE "+quote(name)); err != nil {
			return err
		}
		var oid string
		if err := tx.QueryRow(ctx, "SELECT oid::text FROM pg_roles WHERE rolname = $1", name).Scan(&oid); err != nil {
			return err
		}
		got, err = writeRole(ctx, tx, oid, planned, refs)
		return err
	})
	return got, err
}

func (a rolesAPI) Update(ctx context.Context, _ string, prior, planned role, refs map[string]role) (got role, err error) {
	err = a.db.transact(ctx, func(tx pgx.Tx) error {
		got, err = writeRole(ctx, tx, prior.OID.ValueString(), planned, refs)
		return err
	})
	return got, err
}

func (a rolesAPI) Delete(ctx context.Context, _ string, prior role) error {
	return a.db.transact(ctx, func(tx pgx.Tx) error {
		now, err := readRole(ctx, tx, prior.OID.ValueString())
		if errors.Is(err, siblings.ErrNotFound) {
			return nil
		}
		if err == nil {
			_, err = tx.Exec(ctx, "DROP ROLE "+quote(now.name))
		}
		return err
	})
}

func (a rolesAPI) Read(ctx context.Context, _ string, prior role, keyOf func(oid string) types.String) (role, error) {
	var now storedRole
	err := a.db.transact(ctx, func(tx pgx.Tx) (err error) {
		now, err = readRole(ctx, tx, prior.OID.ValueString())
		return err
	})
	var keys []attr.Value
	for oid := range now.groups {
		keys = append(keys, keyOf(oid))
	}
	return now.model(types.SetValueMust(types.StringType, keys)), err
}

// writeRole makes the role with that oid as planned, and returns what PostgreSQL stored.
func writeRole(ctx context.Context, tx pgx.Tx, oid string, planned role, refs map[string]role) (role, error) {
	now, err := readRole(ctx, tx, oid)
	if err != nil {
		return role{}, err
	}
	var batch pgx.Batch
	name := quote(planned.Name.ValueString())
	if now.name != planned.Name.ValueString() {
		batch.Queue("ALTER ROLE " + quote(now.name) + " RENAME TO " + name)
	}

	for _, group := range refs {
		if _, isMember := now.groups[group.OID.ValueString()]; !isMember {
			batch.Queue("GRANT " + quote(group.Name.ValueString()) + " TO " + name)
		}
		delete(now.groups, group.OID.ValueString())
	}
	for _, group := range now.groups {
		batch.Queue("REVOKE " + quote(group) + " FROM " + name)
	}

	jit, jitErr := onOff.Format(planned.JIT)
	readOnly, readOnlyErr := onOff.Format(planned.ReadOnly)
	if err := errors.Join(jitErr, readOnlyErr); err != nil {
		return role{}, err
	}
	queueSetting(&batch, name, "jit", jit)
	queueSetting(&batch, name, "default_transaction_read_only", readOnly)
	queueSetting(&batch, name, "work_mem", planned.WorkMem.ValueString())

	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return role{}, err
	}
	now, err = readRole(ctx, tx, oid)
	return now.model(planned.MemberOf), err
}

var onOff = tristate.Words{True: "on", False: "off"}

// queueSetting sets a role's setting, or resets it if value is empty. ALTER ROLE
// takes no parameters, so the value gets there by way of the transaction's own.
func queueSetting(batch *pgx.Batch, quotedRole, setting, value string) {
	if value == "" {
		batch.Queue("ALTER ROLE " + quotedRole + " RESET " + setting)
		return
	}
	batch.Queue("SELECT set_config($1, $2, true)", setting, value)
	batch.Queue("ALTER ROLE " + quotedRole + " SET " + setting + " FROM CURRENT")
}

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }

type storedRole struct {
	oid, name     string
	groups        map[string]string // names by oid
	workMem       *string
	jit, readOnly *bool // nil if reset
}

// A setting is stored as it was typed. The cast to bool reads every spelling.
const selectRole = `
SELECT oid::text, rolname,
  (SELECT jsonb_object_agg(roleid, pg_get_userbyid(roleid)) FROM pg_auth_members WHERE member = pg_roles.oid),
  settings->>'work_mem', (settings->>'jit')::bool, (settings->>'default_transaction_read_only')::bool
FROM pg_roles, LATERAL (SELECT jsonb_object_agg(option_name, option_value) AS settings FROM pg_options_to_table(rolconfig)) s
WHERE oid = $1::text::oid`

func readRole(ctx context.Context, tx pgx.Tx, oid string) (r storedRole, err error) {
	err = tx.QueryRow(ctx, selectRole, oid).Scan(&r.oid, &r.name, &r.groups, &r.workMem, &r.jit, &r.readOnly)
	if errors.Is(err, pgx.ErrNoRows) {
		err = siblings.ErrNotFound
	}
	return r, err
}

func (r storedRole) model(memberOf types.Set) role {
	return role{
		OID:      types.StringValue(r.oid),
		Name:     types.StringValue(r.name),
		MemberOf: memberOf,
		WorkMem:  types.StringPointerValue(r.workMem),
		JIT:      tristate.FromPointer(r.jit),
		ReadOnly: tristate.FromPointer(r.readOnly),
	}
}
