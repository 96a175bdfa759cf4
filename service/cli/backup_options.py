"""The settings of backups, which `serve` and the operator's commands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from service.errors import SetupError
from service.operations.backups import age
from service.settings import USUALLY_KEPT, BackupPlan, environment, folder


def add_backup_options(parser: ArgumentParser) -> None:
    values = environment()
    add_folder_option(parser)
    parser.add_argument(
        "--backups-kept",
        metavar="DAYS",
        default=values.get("BACKUPS_KEPT", USUALLY_KEPT),
        help="0 for no daily backups (default: %(default)s)",
    )
    add_recipient_option(parser, "--backup-recipient")


def add_folder_option(parser: ArgumentParser) -> None:
    values = environment()
    parser.add_argument(
        "--backup-folder",
        type=folder,
        metavar="FOLDER",
        default=values.get("BACKUP_FOLDER"),
        help="of the daily backups (default: backups in the data folder)",
    )


def add_recipient_option(parser: ArgumentParser, *flags: str) -> None:
    values = environment()
    parser.add_argument(
        *flags,
        dest="recipients",
        action="append",
        metavar="KEY",
        help="encrypt to this age or SSH public key, or to a file of them; may be repeated",
    )
    parser.set_defaults(usual_recipients=values.get("BACKUP_RECIPIENTS", ""))


def backup_plan(arguments: Namespace) -> BackupPlan:
    try:
        kept = int(arguments.backups_kept)
    except ValueError:
        raise SetupError("OYAKO_BACKUPS_KEPT must be a whole number of days") from None
    return BackupPlan(arguments.data.absolute(), backup_folder(arguments), kept, recipients(arguments))


def backup_folder(arguments: Namespace) -> Path:
    return Path(arguments.backup_folder or arguments.data / "backups").absolute()


def recipients(arguments: Namespace) -> tuple[str, ...]:
    found = age.recipients(arguments.recipients or [arguments.usual_recipients])
    if not found and (arguments.recipients or arguments.usual_recipients):
        raise SetupError("the backup recipient is blank; give a public key, or leave the setting out")
    return found
