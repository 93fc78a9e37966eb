from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.services.chromium import launched_chromium

from . import den, pump_house

with launched_chromium() as browser:
    for game, art in (("fallout_equestria", pump_house), ("tails_of_equestria", den)):
        image = art.PLAN.image
        page = browser.new_page(viewport={"width": image.width, "height": image.height})
        view = f"0 0 {art.PLAN.across} {art.PLAN.down}"
        page.set_content(f'<body style="margin:0"><svg viewBox="{view}" display="block">{"".join(art.draw())}</svg>')
        picture = Image.open(BytesIO(page.screenshot(timeout=0))).convert("RGB")
        picture.save(Path("static/systems", game, image.name), quality=80, optimize=True)
