package calendar

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/models"
)

// Santiago skips midnight, and Lord Howe shifts by half an hour.
func TestDailyFiresOnceOnEveryLocalDay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range []string{"Europe/Tallinn", "America/New_York", "America/Santiago", "Australia/Lord_Howe", ""} {
		zone, err := Zone(name)
		require.NoError(t, err)
		for _, hour := range []int{0, 1, 2, 3, 23} {
			schedule := models.Schedule{Hour: hour}
			last, shifted := *Next(models.StartDaily, schedule, zone, time.Date(2031, 1, 1, 0, 0, 0, 0, time.UTC), nil), 0
			for range 360 {
				next := *Next(models.StartDaily, schedule, zone, last.Add(time.Duration(random.IntN(7200))*time.Second), &last)
				require.Equal(t, dateOf(last, zone).AddDate(0, 0, 1), dateOf(next, zone), "%s at %d", name, hour)
				if last = next; next.In(zone).Hour() != hour {
					shifted++
				}
			}
			require.LessOrEqual(t, shifted, 1)
		}
	}
}

func TestOtherStartTypes(t *testing.T) {
	now := time.Date(2031, 1, 31, 12, 0, 0, 0, time.UTC) // a Friday
	anchor := now.AddDate(0, 0, -7)
	for kind, want := range map[models.StartType]string{models.StartMonthly: "02-28", models.StartWeekly: "02-02", models.StartEveryNDays: "02-03"} {
		schedule := models.Schedule{Hour: 6, MonthlyDay: 31, IntervalDays: 5, DaysOfWeek: []time.Weekday{time.Sunday, time.Friday}}
		require.Equal(t, want+" 06", Next(kind, schedule, time.UTC, now, &anchor).Format("01-02 15"), kind)
	}
	require.Nil(t, Next(models.StartManual, models.Schedule{}, time.UTC, now, nil))
}
