package pages

import (
	"shelfmap/internal/app/wallet"
	"shelfmap/models"
)

const chartHeight = 100

func dearestDay(days []wallet.DaySpending) (most models.Money) {
	for _, day := range days {
		most = max(most, day.Spent)
	}
	return most
}

// barHeight keeps any spending visible, however small beside the rest.
func barHeight(spent, most models.Money) int {
	if spent == 0 {
		return 0
	}
	return max(int(spent*chartHeight/most), 2)
}
