package wallet

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/testing/pgtest"
	"shelfmap/models"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const price = 100

func openWallet(t *testing.T) (*Service, *gorm.DB) {
	db, err := database.Open(pgtest.Empty(t), time.Now)
	require.NoError(t, err)
	t.Cleanup(func() { database.Close(db) })
	require.NoError(t, database.Migrate(t.Context(), db))
	require.NoError(t, db.Create(&models.Account{ID: "a", Plan: models.PlanFree}).Error)
	s := New(db, Prices{models.PlainPage: price, "dear": 5 * price})
	require.NoError(t, s.Open(db, "a"))
	return s, db
}

func movement(key string) Movement {
	return Movement{Kind: models.EntryCredit, SubjectID: key, Key: key}
}

// Eight workers charge, top up (the same few payments, over and over), refund and take back at once.
func TestConcurrentMoneyAddsUp(t *testing.T) {
	t.Parallel()
	s, db := openWallet(t)
	var net, charges atomic.Int64
	var workers sync.WaitGroup
	for worker := range uint64(8) {
		workers.Go(func() {
			random := rand.New(rand.NewPCG(42, worker))
			for step := range 60 {
				key, amount := fmt.Sprint(worker, "/", step), models.Money(1+random.IntN(2000))
				var err error
				switch random.IntN(6) {
				case 0:
					err = db.Transaction(func(tx *gorm.DB) error { return s.Credit(tx, "a", amount, movement(fmt.Sprint("payment ", step/2))) })
				case 1:
					err = db.Transaction(func(tx *gorm.DB) error { return s.Credit(tx, "a", amount, movement("refund "+key)) })
				case 2:
					amount = -amount / 2
					err = db.Transaction(func(tx *gorm.DB) error { return s.TakeBack(tx, "a", -amount, movement(key)) })
				default:
					if amount, err = charge(s, db, random, key); err == nil {
						charges.Add(1)
					}
				}
				if err == nil {
					net.Add(int64(amount))
				} else if !errors.Is(err, ErrRepeated) && !errors.Is(err, ErrHoldLost) && models.CodeOf(err) == "" {
					assert.NoError(t, err)
				}
			}
		})
	}
	workers.Wait()

	wallet, err := find(db, "a")
	require.NoError(t, err)
	require.EqualValues(t, net.Load(), wallet.Balance-wallet.Debt)
	require.Greater(t, charges.Load(), int64(20))
	var entries []models.WalletEntry
	require.NoError(t, db.Order("number").Find(&entries).Error)
	var sum, lines models.Money
	for i, entry := range entries {
		sum += entry.Amount
		require.Equal(t, []any{i + 1, sum}, []any{entry.Number, entry.Balance})
		require.GreaterOrEqual(t, sum, models.Money(0))
	}
	require.NoError(t, db.Raw("SELECT sum(amount)::bigint FROM wallet_lines").Scan(&lines).Error)
	require.Equal(t, []models.Money{sum, sum}, []models.Money{wallet.Balance, lines})
	requireSoundHistory(t, s)
}

// requireSoundHistory reads every page of the history, and returns its lines, oldest first.
func requireSoundHistory(t *testing.T, s *Service) (lines []models.WalletLine) {
	for page := 0; ; page++ {
		summary, found, err := s.History(t.Context(), models.Actor{AccountID: "a"}, models.Paging{Page: page, Size: 3})
		require.NoError(t, err)
		if lines = append(lines, found.Items...); len(found.Items) > 0 {
			continue
		}
		slices.Reverse(lines)
		var balance models.Money
		for _, line := range lines {
			balance += line.Amount
			require.Equal(t, balance, line.Balance, "line %d", line.Number)
			require.GreaterOrEqual(t, balance, models.Money(0), "line %d", line.Number)
		}
		require.Equal(t, summary.Balance, balance)
		return lines
	}
}

// Three runs spend the wallet to nothing again and again, with top-ups in between.
func TestHistoryLinesFollowFromEachOtherBeforeAndAfterTheUpgrade(t *testing.T) {
	t.Parallel()
	s, db := openWallet(t)
	random := rand.New(rand.NewPCG(3, 14))
	for step := range 60 {
		hold, err := s.Reserve(db, "a", models.PlainPage, 1)
		if err != nil || random.IntN(12) == 0 {
			require.NoError(t, s.Credit(db, "a", 7*price, movement(fmt.Sprint("top-up ", step))))
		}
		if err == nil {
			require.NoError(t, s.Settle(db, hold, 1, Movement{Kind: models.EntryRun, SubjectID: fmt.Sprint("run ", random.IntN(3)), Key: fmt.Sprint(step)}))
		}
	}
	written := requireSoundHistory(t, s)
	require.Less(t, len(written), 45, "a run's charges share lines")
	before, err := find(db, "a")
	require.NoError(t, err)

	// Back to the earlier schema, which the migration must bring to the same lines.
	migration, err := os.ReadFile("../../../models/migrations/00023_history_lines.sql")
	require.NoError(t, err)
	require.NoError(t, db.Exec(`TRUNCATE wallet_lines; UPDATE wallets SET line_count = 1; ALTER TABLE wallets DROP stretch; ALTER TABLE wallet_entries DROP address;
		ALTER TABLE wallet_lines DROP stretch, DROP first_entry, ADD balance bigint, ADD UNIQUE (account_id, kind, subject_id);`+string(migration)).Error)
	var after models.Wallet
	require.NoError(t, db.Select("line_count, stretch").Take(&after).Error)
	require.Equal(t, []int{before.LineCount, before.Stretch}, []int{after.LineCount, after.Stretch})
	var rebuilt []models.WalletLine
	require.NoError(t, db.Raw("SELECT number, subject_id, amount FROM wallet_lines ORDER BY number").Scan(&rebuilt).Error)
	for i, line := range written {
		require.Equal(t, models.WalletLine{Number: line.Number, SubjectID: line.SubjectID, Amount: line.Amount}, rebuilt[i])
	}
}

func TestALineGrowsAfterLaterOnesHaveBegunTheNextThousand(t *testing.T) {
	t.Parallel()
	s, db := openWallet(t)
	require.NoError(t, db.Exec("UPDATE wallets SET line_count = 996").Error)
	require.NoError(t, s.Credit(db, "a", 30*price, movement("top-up")))
	for step := range 24 {
		hold, err := s.Reserve(db, "a", models.PlainPage, 1)
		require.NoError(t, err)
		require.NoError(t, s.Settle(db, hold, 1, Movement{Kind: models.EntryRun, SubjectID: fmt.Sprint("run ", step%8), Key: fmt.Sprint(step)}))
	}
	written := requireSoundHistory(t, s)
	require.Equal(t, 1005, written[len(written)-1].Number)

	migration, err := os.ReadFile("../../../models/migrations/00032_history_sums.sql")
	require.NoError(t, err)
	require.NoError(t, db.Exec("DROP TABLE wallet_line_sums;"+string(migration)).Error)
	require.Equal(t, written, requireSoundHistory(t, s))
}

func charge(s *Service, db *gorm.DB, random *rand.Rand, key string) (models.Money, error) {
	var hold Hold
	err := db.Transaction(func(tx *gorm.DB) (err error) {
		hold, err = s.Reserve(tx, "a", models.PlainPage, 1+random.IntN(10))
		return err
	})
	if err != nil {
		return 0, err
	}
	pages := random.IntN(hold.Pages + 1)
	return -hold.PagePrice.Times(pages), db.Transaction(func(tx *gorm.DB) error { return s.Settle(tx, hold, pages, movement(key)) })
}

func TestTheNextCreditPaysADebtFirst(t *testing.T) {
	t.Parallel()
	s, db := openWallet(t)
	require.NoError(t, s.Credit(db, "a", 300, movement("first")))
	hold, err := s.Reserve(db, "a", models.PlainPage, 3)
	require.NoError(t, err)
	require.NoError(t, s.TakeBack(db, "a", 1000, movement("chargeback")))
	require.ErrorIs(t, s.Settle(db, hold, 3, movement("late")), ErrHoldLost)
	require.NoError(t, s.Credit(db, "a", 500, movement("second")))
	require.NoError(t, s.Credit(db, "a", 500, movement("third")))
	summary, err := s.Summary(t.Context(), models.Actor{AccountID: "a"})
	require.NoError(t, err)
	require.Equal(t, Summary{Balance: 300, PagePrice: price}, summary)
}

func TestTheLedgerCannotBeRewrittenUnnoticed(t *testing.T) {
	t.Parallel()
	s, db := openWallet(t)
	require.NoError(t, s.Credit(db, "a", 300, movement("first")))
	for _, statement := range []string{"UPDATE wallet_entries SET amount = 1", "DELETE FROM wallet_entries", "UPDATE wallets SET balance = -1"} {
		require.Error(t, db.Exec(statement).Error, statement)
	}
	for balance, want := range map[int]int{300: 0, 301: 1} {
		require.NoError(t, db.Exec("UPDATE wallets SET balance = ?", balance).Error)
		unbalanced, err := s.Unbalanced(db)
		require.NoError(t, err)
		require.Len(t, unbalanced, want)
	}
}

func TestAHoldThatIsKeptGrowsOnlyIntoFreeMoney(t *testing.T) {
	t.Parallel()
	s, db := openWallet(t)
	require.NoError(t, s.Credit(db, "a", 30*price, movement("start")))
	dear, err := s.Reserve(db, "a", "dear", 2)
	require.NoError(t, err)
	hold, err := s.Reserve(db, "a", models.PlainPage, 8)
	require.NoError(t, err)
	for step, c := range []struct {
		charge, keep, want int
		suspended          bool
	}{{3, 4, 4, false}, {2, 100, 15, false}, {5, 12, 10, false}, {0, 2, 2, false}, {1, 5, 1, true}} {
		require.NoError(t, db.Exec("UPDATE accounts SET suspended = ?", c.suspended).Error)
		hold, err = s.SettleAndKeep(db, hold, c.charge, movement(fmt.Sprint(step)), c.keep)
		require.NoError(t, err)
		require.Equal(t, c.want, hold.Pages, "step %d", step)
	}
	require.Error(t, s.Settle(db, hold, 2, movement("more than is held")))
	require.NoError(t, s.Settle(db, dear, 2, movement("dear")))
	_, err = s.SettleAndKeep(db, dear, 0, movement("settled already"), 1)
	require.ErrorIs(t, err, ErrHoldLost)
	wallet, err := find(db, "a")
	require.NoError(t, err)
	require.EqualValues(t, (30-11-10)*price, wallet.Balance)
	_, err = s.Reserve(db, "a", "unpriced", 1)
	require.ErrorContains(t, err, "no price")
}
