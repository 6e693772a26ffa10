// Package acceptance tests the whole product from outside, through its doors.
package acceptance
