// Package faults holds the tests that kill, freeze and stop real processes of Shelfmap and PostgreSQL.
package faults
