package main

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

type database struct{ url string }

// transact runs do in a transaction, so that a call that fails has changed nothing.
func (db database) transact(ctx context.Context, do func(pgx.Tx) error) error {
	if db.url == "" { // pgx would take it for the local server.
		return errors.New("the provider's url is empty or not yet known")
	}
	config, err := pgx.ParseConfig(db.url)
	if err != nil { // It quotes the URL.
		return errors.New("the provider's url is not of the form postgres://user:password@host:port/database")
	}
	// A server may be set to answer in styles that the rules do not read.
	config.RuntimeParams["DateStyle"] = "ISO"
	config.RuntimeParams["IntervalStyle"] = "postgres"
	config.RuntimeParams["client_encoding"] = "UTF8"

	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return pgx.BeginFunc(ctx, conn, do)
}
