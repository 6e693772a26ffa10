package wallet

import (
	"errors"
	"fmt"
	"math/rand/v2"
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
