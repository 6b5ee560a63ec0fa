"""The settings that say which model plays which role."""

from typing import Literal, get_args

from pydantic import Field

from skillsentry.config.endpoint import Endpoint, ServerOptions
from skillsentry.config.typed_by_hand import TypedByHand

Role = Literal["contract", "planner", "critic", "worlds", "agent", "judge"]


class RoleChoice(ServerOptions):
    model: str | None = None
    base_url: str | None = None


class ModelChoices(TypedByHand):
    model: str | None = None
    judge_model: str | None = None
    base_url: str | None = None
    server: ServerOptions | None = None
    roles: dict[Role, RoleChoice] = Field({})
    token_budget: int = Field(500_000, ge=1)  # input and output, for one skill
    agent_turns: int = Field(12, ge=1, le=200)
    read_code: bool = True
    answer_cache: bool = True

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    def endpoints(self) -> dict[Role, Endpoint]:
        """Empty unless the user named a model."""
        endpoints = {}
        for role in get_args(Role):
            own = self.roles[role].model_dump(exclude_unset=True) if role in self.roles else {}
            model = (role == "judge" and self.judge_model) or own.get("model") or self.model
            if not model:
                continue
            if own.get("base_url") in (None, self.base_url):
                shared = self.server.model_dump(exclude_unset=True) if self.server else {}
                options = {**shared, **own, "base_url": self.base_url}
            else:
                options = {**own, "shares_key": False}
            endpoints[role] = Endpoint.model_validate({**options, "model": model})
        return endpoints

    def model_names(self) -> tuple[str | None, str | None]:
        """For a report: the models of the other roles, and the judge's if it is another."""
        models = {role: endpoint.model for role, endpoint in self.endpoints().items()}
        judge = models.pop("judge", None)
        others = ", ".join(dict.fromkeys(models.values())) or None
        return others, judge if judge != others else None
