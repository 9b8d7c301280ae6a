package text

import "strings"

// words are a language's for the game's own cargoes and units.
type words struct {
	// cargoes are in the order of gameCargoes.
	cargoes      [31]noun
	units        [itself]noun
	hp, kmh, of  string
	plural       pluralRule
	capitalNouns bool
}

// noun is one word, or a singular and a plural with a stroke between them.
type noun string

func (n noun) one() string {
	one, _, _ := strings.Cut(string(n), "/")
	return one
}

func (n noun) many() string { return string(n[strings.IndexByte(string(n), '/')+1:]) }

func (w *words) unit(u unit, count int64) string {
	if w.plural.form(count) == 1 {
		return w.units[u].one()
	}
	return w.units[u].many()
}

// words returns English ones for a Language that has none here.
func (l *Language) words() *words {
	base, _, _ := strings.Cut(l.tag, "-")
	if w := wordsIn[base]; w != nil {
		return w
	}
	return wordsIn["en"]
}

//nolint:misspell // most are not English
var wordsIn = map[string]*words{
	"en": {
		cargoes: [...]noun{
			"Passenger/Passengers", "Coal", "Mail", "Oil", "Livestock", "Goods", "Grain", "Wood", "Iron Ore", "Steel", "Valuables",
			"Copper Ore", "Maize", "Fruit", "Diamond/Diamonds", "Food", "Paper", "Gold", "Water", "Wheat", "Rubber", "Sugar", "Toy/Toys",
			"Sweet/Sweets", "Cola", "Candyfloss", "Bubble/Bubbles", "Toffee", "Battery/Batteries", "Plastic", "Fizzy Drink/Fizzy Drinks",
		},
		units: [...]noun{"item/items", "passenger/passengers", "tonne/tonnes", "bag/bags", "litre/litres", "crate/crates"},
		hp:    "hp", kmh: "km/h", of: " of ",
	},
	"de": {
		cargoes: [...]noun{
			"Passagier/Passagiere", "Kohle", "Post", "Öl", "Vieh", "Waren", "Getreide", "Holz", "Eisenerz", "Stahl", "Wertsachen",
			"Kupfererz", "Mais", "Früchte", "Diamant/Diamanten", "Nahrungsmittel", "Papier", "Gold", "Wasser", "Weizen", "Kautschuk", "Zucker", "Spielzeug/Spielzeuge",
			"Bonbon/Bonbons", "Cola", "Zuckerwatte", "Luftblase/Luftblasen", "Karamell", "Batterie/Batterien", "Plastik", "Limonade",
		},
		units: [...]noun{"Stück", "Passagier/Passagiere", "Tonne/Tonnen", "Sack/Säcke", "Liter", "Kiste/Kisten"},
		hp:    "PS", kmh: "km/h", of: " ", capitalNouns: true,
	},
	"fr": {
		cargoes: [...]noun{
			"Passager/Passagers", "Charbon", "Courrier", "Pétrole", "Bétail", "Biens", "Céréales", "Bois", "Minerai de fer", "Acier", "Objets de valeur",
			"Minerai de cuivre", "Maïs", "Fruit/Fruits", "Diamant/Diamants", "Nourriture", "Papier", "Or", "Eau", "Blé", "Caoutchouc", "Sucre", "Jouet/Jouets",
			"Bonbon/Bonbons", "Cola", "Barbe à papa/Barbes à papa", "Bulle/Bulles", "Caramel", "Batterie/Batteries", "Plastique", "Boisson gazeuse/Boissons gazeuses",
		},
		units: [...]noun{"unité/unités", "passager/passagers", "tonne/tonnes", "sac/sacs", "litre/litres", "caisse/caisses"},
		hp:    "ch", kmh: "km/h", of: " de ", plural: 2,
	},
	"es": {
		cargoes: [...]noun{
			"Pasajero/Pasajeros", "Carbón", "Correo", "Petróleo", "Ganado", "Mercancías", "Cereal", "Madera", "Mineral de Hierro", "Acero", "Objetos de Valor",
			"Mineral de Cobre", "Maíz", "Fruta/Frutas", "Diamante/Diamantes", "Alimentos", "Papel", "Oro", "Agua", "Trigo", "Caucho", "Azúcar", "Juguete/Juguetes",
			"Caramelo/Caramelos", "Cola", "Algodón de Azúcar", "Burbuja/Burbujas", "Tofe/Tofes", "Pila/Pilas", "Plástico", "Refresco/Refrescos",
		},
		units: [...]noun{"unidad/unidades", "pasajero/pasajeros", "tonelada/toneladas", "saco/sacos", "litro/litros", "caja/cajas"},
		hp:    "cv", kmh: "km/h", of: " de ",
	},
	"nl": {
		cargoes: [...]noun{
			"Passagier/Passagiers", "Kolen", "Post", "Olie", "Vee", "Goederen", "Graan", "Hout", "IJzererts", "Staal", "Kostbaarheden",
			"Kopererts", "Maïs", "Fruit", "Diamant/Diamanten", "Voedsel", "Papier", "Goud", "Water", "Tarwe", "Rubber", "Suiker", "Speelgoed",
			"Snoep", "Cola", "Suikerspin", "Bel/Bellen", "Toffee", "Batterij/Batterijen", "Plastic", "Frisdrank",
		},
		units: [...]noun{"stuk/stuks", "passagier/passagiers", "ton", "zak/zakken", "liter", "krat/kratten"},
		hp:    "pk", kmh: "km/u", of: " ",
	},
}
