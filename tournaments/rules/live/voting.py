"""The day: speeches, nominations, votes, ties and lifts."""

from clubsite.club.rules.messages import Message, Refusal
from tournaments.rules.live import flow
from tournaments.rules.live.state import Exit, FirstVote, Nomination, State, Step, Vote


def require_alive(state: State, number: int) -> None:
    if not state.seat(number).alive:
        raise Refusal(Message("Player %(seat)s has already left the game.", seat=number))


def nominate(state: State, speaker: int, number: int | None) -> None:
    if number is not None:
        require_alive(state, number)
        if any(nominee.seat == number for nominee in state.nominees):
            raise Refusal(Message("Player %(seat)s is already nominated.", seat=number))
    elif all(nominee.by != speaker for nominee in state.nominees):
        raise Refusal(Message("The speaker has nominated nobody."))
    state.nominees = [nominee for nominee in state.nominees if nominee.by != speaker]
    earlier = ("nominated", state.day, speaker)
    state.story = [event for event in state.story if (event.kind, event.day, event.by) != earlier]
    if number is not None:
        state.nominees.append(Nomination(number, speaker))
        state.tell("nominated", seat=number, by=speaker)


def next_speech(state: State) -> None:
    if state.queue:
        flow.begin_speech(state, Step.SPEECH, state.queue.pop(0))
        return
    reason = _why_no_vote(state)
    state.vote_cancelled = False
    state.candidates = [nominee.seat for nominee in state.nominees]
    if reason:
        _nobody_leaves(state, reason)
    elif len(state.candidates) == 1:
        _vote_out(state, state.candidates)
    else:
        _begin_round(state)


def _why_no_vote(state: State) -> str | None:
    if state.vote_cancelled:
        return "removal"
    if state.day == 1 and state.switches.first_vote == FirstVote.NONE:
        return "first_day"
    if not state.nominees:
        return "no_nominees"
    return "lone_nominee" if state.day == 1 and len(state.nominees) == 1 else None


def next_tie_speech(state: State) -> None:
    if state.queue:
        flow.enter(state, Step.TIE_SPEECH, state.queue.pop(0))
    else:
        _begin_round(state)


def _begin_round(state: State) -> None:
    state.vote_round += 1
    state.votes = []
    flow.enter(state, Step.VOTE, state.candidates[0])


def vote(state: State, count: int, hands: list[int] | None) -> None:
    cast = [] if state.step == Step.LIFT else state.votes
    voted = {hand for earlier in cast for hand in earlier.hands or []}
    left = len(state.living) - sum(earlier.count for earlier in cast)
    for hand in hands or []:
        require_alive(state, hand)
        if hand in voted:
            raise Refusal(Message("Player %(seat)s has already voted.", seat=hand))
    if count > left:
        raise Refusal(Message("Too many votes: %(left)s left to cast.", left=left))
    if state.step == Step.LIFT:
        _lift(state, count)
        return
    candidate, *rest = state.candidates[len(cast) :]
    if not rest and count < left:
        count = left
        uncast = [number for number in state.living if number not in voted]
        hands = uncast if len(uncast) == left else None
    state.votes.append(Vote(candidate, count, sorted(hands) if hands is not None else None))
    state.tell("vote", seat=candidate, count=count, seats=sorted(hands or []), detail=str(state.vote_round))
    if rest:
        flow.enter(state, Step.VOTE, rest[0])
    else:
        _count_round(state)


def _count_round(state: State) -> None:
    most = max(cast.count for cast in state.votes)
    leaders = [cast.seat for cast in state.votes if cast.count == most]
    if len(leaders) == 1:
        if state.day == 1 and state.switches.first_vote == FirstVote.LIFT_ONLY:
            _nobody_leaves(state, "lift_only")
        else:
            _vote_out(state, leaders)
        return
    state.tell("tie", seats=list(leaders))
    if state.vote_round == 1 or leaders != state.candidates:
        state.candidates, state.queue = leaders, list(leaders)
        next_tie_speech(state)
    elif len(leaders) == len(state.living):
        _nobody_leaves(state, "whole_table")
    elif (len(leaders), len(state.living)) == (3, 9) and not state.switches.lift_three_of_nine:
        _nobody_leaves(state, "three_of_nine")
    else:
        flow.enter(state, Step.LIFT)


def _lift(state: State, count: int) -> None:
    passed = 2 * count > len(state.living)
    state.tell("lift", seats=list(state.candidates), count=count, detail="passed" if passed else "failed")
    if passed:
        _vote_out(state, state.candidates)
    else:
        flow.begin_night(state)


def _nobody_leaves(state: State, reason: str) -> None:
    state.tell("no_vote", detail=reason)
    flow.begin_night(state)


def _vote_out(state: State, numbers: list[int]) -> None:
    for number in numbers:
        flow.leave(state, number, Exit.VOTED)
    flow.decide(state)
    state.queue = list(numbers)
    flow.next_last_words(state)
