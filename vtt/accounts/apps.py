from django.apps import AppConfig

from vtt.hosting.greeting import greeting_host


class AccountsConfig(AppConfig):
    name = "vtt.accounts"

    def ready(self) -> None:
        from vtt.accounts.invitations import offer_host_account

        greeting_host.connect(offer_host_account)
