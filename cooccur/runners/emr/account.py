"""The user's EMR settings, and the exact request that they lead to. Nothing here calls AWS."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Any

import msgspec

from cooccur.errors import CooccurError

OWNER_TAG, LAUNCH_TAG = "cooccur-workbook", "cooccur-launch"

ACADEMY_INSTANCES = 9
ACADEMY_REGIONS = ("us-east-1", "us-west-2")


@dataclass(frozen=True)
class Account:
    """What emr.toml may set."""

    bucket: str = ""
    region: str = "us-east-1"
    release: str = "emr-7.13.0"
    instance_type: str = "m5.xlarge"
    service_role: str = "EMR_DefaultRole_V2"
    instance_profile: str = "EMR_EC2_DefaultRole"
    subnet: str = ""
    max_instances: Annotated[int, msgspec.Meta(ge=2)] = 10  # at once, primary nodes included
    idle_minutes: Annotated[int, msgspec.Meta(ge=2, le=60)] = 10
    academy: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(r"([a-z0-9][a-z0-9.-]{2,62})?", self.bucket):
            raise ValueError("bucket is just the name, in lower case, with no s3:// or slash")

    def within_limits(self) -> "Account":
        """An AWS Academy lab allows less, and closes an account that asks for much more."""
        if not self.academy:
            return self
        if self.region not in ACADEMY_REGIONS:
            raise CooccurError(
                f"AWS Academy allows only {' or '.join(ACADEMY_REGIONS)}: change region."
            )
        usual = Account()
        return replace(
            self,
            instance_type=self.instance_type
            if self.instance_type.endswith(".large")
            else "m4.large",
            service_role="EMR_DefaultRole"
            if self.service_role == usual.service_role
            else self.service_role,
            max_instances=min(self.max_instances, ACADEMY_INSTANCES),
        )

    @property
    def usual_workers(self) -> tuple[int, int]:
        return (4, 8) if self.academy else (5, 9)

    def check_cap(self, workers: int, in_use: int = 0) -> None:
        if workers + 1 + in_use > self.max_instances:
            others = f", and {in_use} are in use (see `cooccur emr status`)" if in_use else ""
            remedy = "" if self.academy else ", or raise max_instances in emr.toml"
            raise CooccurError(
                f"{workers} workers and a primary node are {workers + 1} instances{others}, but "
                f"the cap is {self.max_instances}: use fewer --workers{remedy}."
            )


@dataclass(frozen=True)
class Approval:
    """A user's yes to launching clusters of these sizes. Nothing launches without one."""

    account: Account
    owner: str  # the workbook's id
    workers: tuple[int, ...]


def request(account: Account, workers: int, owner: str, launch: str) -> dict[str, Any]:
    """The arguments of RunJobFlow."""
    root = f"s3://{account.bucket or 'YOUR-BUCKET'}/cooccur"
    groups = [
        {
            "InstanceRole": role,
            "InstanceType": account.instance_type,
            "InstanceCount": count,
            "Market": "ON_DEMAND",
        }
        for role, count in [("MASTER", 1), ("CORE", workers)]
    ]
    tags = {
        OWNER_TAG: owner,
        LAUNCH_TAG: launch,
        "for-use-with-amazon-emr-managed-policies": "true",
    }
    return {
        "Name": f"cooccur-{workers}-workers",
        "ReleaseLabel": account.release,
        "Applications": [{"Name": "Hadoop"}],
        "Instances": {
            "InstanceGroups": groups,
            "KeepJobFlowAliveWhenNoSteps": True,  # or it would end between job 1 and job 2
            "TerminationProtected": False,
            **({"Ec2SubnetId": account.subnet} if account.subnet else {}),
        },
        "AutoTerminationPolicy": {"IdleTimeout": 60 * account.idle_minutes},
        "BootstrapActions": [
            {
                "Name": "install cooccur",
                "ScriptBootstrapAction": {"Path": f"{root}/{launch}/node/bootstrap.sh"},
            }
        ],
        "ServiceRole": account.service_role,
        "JobFlowRole": account.instance_profile,
        "LogUri": f"{root}/logs/",
        "VisibleToAllUsers": True,
        "Tags": [{"Key": key, "Value": value} for key, value in tags.items()],
    }
