package demoshop

import "html/template"

// article is a page of fixed text.
type article struct {
	Path, Title string
	daysOld     int
	Body        template.HTML
}

var infoPages = []article{
	{"/pages/about", "About us", 210, `<p>Fernwick &amp; Vale sells a short list of things for the house and garden, each in ten colours.
We choose pieces that can be mended, and keep them in the range for years.</p>
<p>This is a sample shop. Its products, brands and prices are made up, and nothing can be ordered.</p>`},
	{"/pages/shipping", "Shipping", 35, `<p>Orders placed before noon leave the same working day.</p>
<table><thead><tr><th>Destination</th><th>Working days</th><th>Price</th><th>Free from</th></tr></thead><tbody>
<tr><td>Germany and Austria</td><td>1–2</td><td>€4.90</td><td>€60</td></tr>
<tr><td>Nordic and Baltic countries</td><td>3–4</td><td>€7.90</td><td>€90</td></tr>
<tr><td>Rest of the EU</td><td>3–6</td><td>€9.90</td><td>€120</td></tr></tbody></table>`},
	{"/pages/returns", "Returns", 120, `<p>You have 30 days to change your mind.</p>
<ol><li>Write to us with your order number.</li><li>Pack the item and attach the label we send.</li>
<li>We refund you within five days of its arrival.</li></ol>`},
	{"/pages/contact", "Contact", 300, `<p>Write to <a href="mailto:shop@example.com">shop@example.com</a>.
We answer from Monday to Friday, usually within a day.</p>`},
}

var blogPosts = []article{
	{"/blog/caring-for-cast-iron", "Caring for cast iron", 12, `<p>Water left standing is the only real enemy of a cast iron pot.</p>
<h2>After each meal</h2><ul><li>Wash it while it is still warm.</li><li>Dry it over a low flame.</li><li>Wipe the rim with oil.</li></ul>
<p>Our pots are in <a href="/category/kitchen">Kitchen</a>.</p>`},
	{"/blog/lighting-a-small-room", "Lighting a small room", 47, `<p>Three low lamps make a room feel larger than one bright ceiling light does.
Put one where you read, one in the darkest corner and one by the window.</p>
<p>Start with a table lamp from <a href="/category/lighting">Lighting</a>.</p>`},
	{"/blog/herbs-on-a-windowsill", "Herbs on a windowsill", 88, `<p>Chives, parsley and mint manage on four hours of sun.
Give mint a pot of its own, and water only when the soil feels dry.</p>
<p>Find a planter in <a href="/category/garden">Garden</a>.</p>`},
}

// privatePages are linked from every page, but closed to robots and in no sitemap.
var privatePages = []article{
	{"/cart", "Your cart", 0, `<p>Your cart is empty. This sample shop takes no orders.</p>`},
	{"/account", "Your account", 0, `<p>This sample shop has no accounts.</p>`},
}
