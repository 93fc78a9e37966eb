"""How this game's stored data from earlier releases becomes today's."""

from rules.engine import Data, upgrade


@upgrade("fallout_equestria.incoming", 1)
def one_card_holds_several_attacks(data: Data) -> Data:
    attack = {name: data.pop(name) for name in ("attacker", "melee", "strike")}
    return data | {"attacks": [attack]}
