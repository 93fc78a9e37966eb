"""Taking somebody on from their token: a scuffle, a challenge, or a talent that has a target."""

from fractions import Fraction
from typing import NamedTuple

from rules.common.mobs import mob_label
from rules.common.refusing import refuse_if
from rules.engine import Character, Draft, Reader, Refusal, View, listed
from rules.maps.targeting import Pair, TokenAction, by_target, is_friend

from ..character.sheet import creature, talent_of
from ..character.talent_uses import UseTalent
from ..character.talents import TRAITS
from ..checks.dice import Die, Pool
from ..checks.judging import Call, go_on, roll_for, roll_for_npcs, scuffling_claim, side_of
from ..checks.opposed import chance_to_win
from ..checks.pools import Claim, Conditions, Title, build_pool
from ..checks.waiting import Contest
from ..harm.stamina import why_not_act
from ..house_rules import house_rules
from .scuffles import Scuffle, Split, begin_round, fight, paired, scuffle, why_not_next_round

RESISTED_WITH = {"scuffle": "body", "Stun Ray": "body", "The Stare": "mind"} | {each: each for each in TRAITS}
USUAL_DICE = (4, 6, 8, 12)


class Bout(NamedTuple):
    actors: list[Character]
    target: Character
    pool: Pool  # the first actor's
    chance: Fraction | None = None
    by_die: tuple[tuple[int, Fraction], ...] = ()  # the chance against usual dice, where the target's are secret


class TakeOn(TokenAction):
    """`how` is "scuffle", a trait to challenge with, or a talent. The actors roll at once."""

    how: Title = "scuffle"
    claim: Claim = Claim()

    def _pool(self, table: Reader, character: Character, basis: str, *, acting: bool) -> Pool:
        claim = self.claim if acting and self.how in ("scuffle", *TRAITS) else Claim()
        if character.npc:
            claim = scuffling_claim(character) if self.how == "scuffle" else Claim()
        return build_pool(table, character, basis, claim, Conditions())

    def _bout(self, table: View, actors: list[Character], target: Character) -> Bout:
        basis, always = "body" if self.how == "scuffle" else self.how, house_rules(table).explode == "always"
        ours = tuple(self._pool(table, each, basis, acting=True) for each in actors)
        bout, resisted = Bout(actors, target, ours[0]), RESISTED_WITH.get(self.how)
        if resisted and target.sheet:
            return bout._replace(
                chance=chance_to_win(ours, (self._pool(table, target, resisted, acting=False),), always)
            )
        dice = {sides: Pool(dice=(Die(label="", sides=sides),)) for sides in USUAL_DICE if resisted}
        chances = ((sides, chance_to_win(ours, (pool,), always)) for sides, pool in dice.items())
        return bout._replace(by_die=tuple((sides, chance) for sides, chance in chances if chance is not None))

    def preview(self, table: View) -> list[Bout]:
        return [self._bout(table, actors, target) for target, actors in by_target(self.pairs(table))]

    def decide(self, table: Draft) -> None:
        pairs = self.pairs(table)
        if self.how == "scuffle":
            self._scuffle(table, pairs)
        elif self.how in TRAITS:
            for target, actors in by_target(pairs):
                self._challenge(table, actors, target)
        else:
            actor, target = pairs[0]
            if talent_of(actor, self.how).rule.use != "target" or self.with_mob:
                raise Refusal(f"{self.how} is not something that a mob does, or that has a target.")
            UseTalent(character=actor.id, talent=self.how, target=target.id).decide(table)

    def _challenge(self, table: Draft, actors: list[Character], target: Character) -> None:
        for each in actors:
            refuse_if(why_not_act(table, each.id))
        sides = side_of(table, actors, self.how), side_of(table, [target], self.how)
        contest = roll_for_npcs(table, Contest(kind="challenge", sides=sides))
        go_on(table, contest if actors[0].npc else roll_for(table, contest, actors[0], self.claim))

    def _scuffle(self, table: Draft, pairs: list[Pair]) -> None:
        lead, before = pairs[0].actor, scuffle(table) or Scuffle(sides=((), ()))
        everyone = {each.id: each for pair in pairs for each in pair}
        if hidden := listed(each.name for each in everyone.values() if table.is_hidden(each)):
            raise Refusal(f"Reveal {hidden} first.")
        side_of(table, list(everyone.values()), "body")
        if not (table.is_gm or pairs[0].target.npc):
            raise Refusal("Only the GM starts a scuffle between friends.")
        state = _joined(table, before, pairs)
        newcomers = [each for id, each in everyone.items() if before.side_of(id) is None]
        wishes = [(actor.id, target.id) for actor, target in pairs]
        chooses = (
            table.is_gm or newcomers or lead.id in state.many_and_few[0] or len(state.sides[0]) == len(state.sides[1])
        )
        if not chooses and before.groups() and wishes[0][1] not in before.opponents_of(lead.id):
            raise Refusal("The bigger side chooses who takes on whom.")
        if chooses:
            for prompt, _ in table.questions(Split):
                table.delete(prompt)
            state = paired(table, state, wishes)
        for target, actors in by_target(pairs) if newcomers else ():
            table.note(f"{mob_label(actors)} {'scuffle' if actors[1:] else 'scuffles'} with {target.name}.")
        claims = {} if lead.npc else {lead.id: self.claim}
        fresh = [group for group in state.groups() or () if all(before.side_of(id) is None for id in sum(group, ()))]
        if before.round and sum(len(ours + theirs) for ours, theirs in fresh) == len(everyone):
            table.set_scene_state(state)  # a new group has yet to fight in this round
            for group in fresh:
                fight(table, state, group, claims)
        elif newcomers and why_not_next_round(table):
            table.set_scene_state(state)
            _join_the_roll(table, pairs, claims)
        else:
            begin_round(table, state, claims)


def _joined(table: Reader, state: Scuffle, pairs: list[Pair]) -> Scuffle:
    """With the actors on one side and their targets on the other."""
    lead, first_target = pairs[0]
    ours = state.side_of(lead.id)
    if ours is None and (theirs := state.side_of(first_target.id)) is not None:
        ours = 1 - theirs
    elif ours is None:
        friends_first = not state.sides[0] or is_friend(table.character(state.sides[0][0]))
        ours = int(is_friend(lead) != friends_first)
    sides = [list(side) for side in state.sides]
    for actor, target in pairs:
        if actor.id in sides[1 - ours] or target.id in sides[ours]:
            raise Refusal(f"{actor.name} and {target.name} are on the same side.")
        sides[ours].append(actor.id)
        sides[1 - ours].append(target.id)
    return state.but(sides=tuple(tuple(dict.fromkeys(side)) for side in sides))


def _join_the_roll(table: Draft, pairs: list[Pair], claims: dict[int, Claim]) -> None:
    """Newcomers add their dice while a lone target's roll is still open. Otherwise they wait for the next round."""
    for actor, target in pairs:
        calls = [(prompt, call.contest) for prompt, call in table.questions(Call) if call.contest.kind == "scuffle"]
        open_to = [
            (prompt, contest, 1 - place)
            for prompt, contest in calls
            for place, side in enumerate(contest.sides)
            if [each.who.id for each in side.entrants] == [target.id]
        ]
        if not open_to or why_not_act(table, actor.id):
            table.note(f"{actor.name} joins in from the next round.")
            continue
        prompt, contest, place = open_to[0]
        joined = contest.with_side(
            place, entrants=contest.sides[place].entrants + side_of(table, [actor], "body").entrants
        )
        joined = roll_for(table, joined, actor, scuffling_claim(actor) if actor.npc else claims[actor.id])
        table.update(prompt, question=Call(contest=joined))


def ways_to_take_on(table: View, actor: Character, target: Character) -> dict[str, Bout]:
    """For a token's card, by `how`. A player never scuffles with a friend."""
    talents = [each for each in creature(actor).talents if each.rule.use == "target" and not each.why_not_now]
    hows = ["scuffle"] * (table.is_gm or target.npc) + [*TRAITS, *(each.title for each in talents)]
    return {how: TakeOn(character=actor.id, target=target.id, how=how).preview(table)[0] for how in hows}
