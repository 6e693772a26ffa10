package wire

import (
	"fmt"
	"strings"

	"shelfmap/internal/app/scraper"
	"shelfmap/models"
)

// ScheduleDetails says when a scheduled scraper runs.
type ScheduleDetails struct {
	Hour         *int  `json:"hour,omitempty" doc:"0 to 23 in the account's time zone; 6 by default"`
	IntervalDays int   `json:"intervalDays,omitempty" doc:"For EVERY_N_DAYS"`
	DaysOfWeek   []any `json:"daysOfWeek,omitempty" doc:"For WEEKLY: MONDAY to SUNDAY, or 1 to 7"`
	MonthlyDay   int   `json:"monthlyDay,omitempty" doc:"For MONTHLY; a shorter month uses its last day"`
}

func scheduleOf(s models.Scraper) *ScheduleDetails {
	if !s.StartType.Scheduled() {
		return nil
	}
	details := &ScheduleDetails{Hour: &s.Schedule.Hour, IntervalDays: s.Schedule.IntervalDays, MonthlyDay: s.Schedule.MonthlyDay}
	for _, day := range s.Schedule.DaysOfWeek {
		details.DaysOfWeek = append(details.DaysOfWeek, strings.ToUpper(day.String()))
	}
	return details
}

func (d *ScheduleDetails) schedule() (schedule models.Schedule, err error) {
	if schedule.Hour = scraper.DefaultHour; d == nil {
		return schedule, nil
	}
	if d.Hour != nil {
		schedule.Hour = *d.Hour
	}
	schedule.IntervalDays, schedule.MonthlyDay = d.IntervalDays, d.MonthlyDay
	schedule.DaysOfWeek, err = scraper.Weekdays(ListOf(d.DaysOfWeek, func(day any) string { return fmt.Sprint(day) }))
	return schedule, err
}
