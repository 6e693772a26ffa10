package demoshop

import (
	"fmt"
	"strings"
	"time"
)

// item is a kind of product with its lowest price in whole euros.
type item struct {
	name  string
	price int
}

// department is a category, with the outline that pictures its products.
type department struct {
	name, outline string
	items         []item
}

var departments = []department{
	{"Kitchen", "M110 170h180v90a40 40 0 0 1-40 40H150a40 40 0 0 1-40-40zM80 180h30v18H80zM290 180h30v18h-30zM110 160q90-60 180 0zM188 110h24v22h-24z", []item{
		{"Cast Iron Casserole", 89}, {"Enamel Saucepan", 34}, {"Stovetop Kettle", 49}, {"Stock Pot", 64}, {"Bread Crock", 42},
	}},
	{"Tableware", "M115 130h140v135a35 35 0 0 1-35 35h-70a35 35 0 0 1-35-35zM255 155a55 55 0 0 1 0 110v-20a35 35 0 0 0 0-70z", []item{
		{"Stoneware Mug", 14}, {"Espresso Cup", 9}, {"Milk Jug", 19}, {"Breakfast Cup", 16}, {"Water Pitcher", 32},
	}},
	{"Lighting", "M155 90h90l45 115H110zM193 205h14v80h-14zM150 285h100v15H150z", []item{
		{"Table Lamp", 79}, {"Floor Lamp", 149}, {"Reading Light", 59}, {"Bedside Lamp", 45}, {"Desk Lamp", 69},
	}},
	{"Furniture", "M140 85h120v105H140zM120 200h160v24H120zM130 224h16v76h-16zM254 224h16v76h-16z", []item{
		{"Dining Chair", 129}, {"Lounge Chair", 399}, {"Bar Stool", 99}, {"Folding Chair", 59}, {"Desk Chair", 219},
	}},
	{"Bags & Travel", "M115 160h170l15 140H100zM150 160v-20a50 50 0 0 1 100 0v20h-14v-20a36 36 0 0 0-72 0v20z", []item{
		{"Canvas Tote", 24}, {"Weekend Bag", 119}, {"Picnic Basket", 54}, {"Market Bag", 18}, {"Cooler Bag", 39},
	}},
	{"Garden", "M130 195h140v24h-10l-15 81h-90l-15-81h-10zM198 190q-70-10-70-80 70 10 70 80zM202 190q0-95 70-105 0 95-70 105z", []item{
		{"Herb Planter", 22}, {"Clay Flower Pot", 12}, {"Window Box", 29}, {"Hanging Planter", 26}, {"Seedling Pot Set", 15},
	}},
}

var colours = []struct{ name, hex string }{
	{"Moss", "#5f7a55"}, {"Ink", "#2f3e5c"}, {"Rust", "#b4593a"}, {"Ochre", "#c9972f"}, {"Slate", "#5d6b73"},
	{"Plum", "#74465f"}, {"Teal", "#2f7672"}, {"Coral", "#d9776a"}, {"Walnut", "#6d4c35"}, {"Sky", "#6c9bc0"},
}

var brands = []string{"Alderloom", "Brisk & Ember", "Kivelund", "Marrowby", "Tollvik", "Étoile Grise", "Wrenfold"}

// lastUpdate is fixed so that the shop is the same on every day.
var lastUpdate = time.Date(2026, time.September, 28, 9, 30, 0, 0, time.UTC)

// catalogue is every item of every department in every colour.
func catalogue() []Product {
	var products []Product
	for _, colour := range colours {
		for _, d := range departments {
			for _, kind := range d.items {
				products = append(products, makeProduct(len(products), d.name, kind, colour.name))
			}
		}
	}
	return products
}

func makeProduct(n int, category string, kind item, colour string) Product {
	name := colour + " " + kind.name
	cents := (kind.price+n%7)*100 + 90
	p := Product{
		Path:     "/product/" + slug(name),
		Name:     name,
		SKU:      fmt.Sprintf("FV-%s-%d", strings.ToUpper(category[:3]), 1001+n),
		GTIN:     gtin13(4_100_000 + n),
		Brand:    brands[n%len(brands)],
		Category: category,
		Price:    euros(cents),
		InStock:  n%11 != 7,
		Modified: lastUpdate.Add(-time.Duration(n*131%2900) * time.Hour),
	}
	if n%7 == 3 {
		p.Price, p.OldPrice = euros(cents*3/400*100+50), p.Price
	}
	return p
}
