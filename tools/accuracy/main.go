// Accuracy serves a folder of real, labelled pages from loopback, runs them through a real scraper, and prints how well they were read.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: accuracy FOLDER (with labelled.json, labelled/, typed.json and typed/)")
		os.Exit(2)
	}
	if err := measure(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "accuracy:", err)
		os.Exit(1)
	}
}

func measure(ctx context.Context, folder string) (err error) {
	labelled, err := loadPages(folder, "labelled")
	if err != nil {
		return err
	}
	typed, err := loadPages(folder, "typed")
	if err != nil {
		return err
	}
	server, err := startServer(ctx)
	if err != nil {
		return err
	}
	defer func() {
		stopErr := server.stop(ctx)
		err = errors.Join(err, stopErr)
	}()
	for _, pages := range [][]*page{labelled, typed} {
		if err := server.scrape(pages); err != nil {
			return err
		}
	}
	pairs, err := tryRules(ctx, labelled)
	if err != nil {
		return err
	}
	unlabelledPairs, err := tryRules(ctx, withReadPrices(typed))
	if err != nil {
		return err
	}
	if missed := report(os.Stdout, labelled, typed) + reportRules(os.Stdout, pairs, unlabelledPairs); missed > 0 {
		return fmt.Errorf("targets missed: %d", missed)
	}
	return nil
}
