from django.contrib.auth.views import PasswordChangeDoneView, PasswordChangeView
from django.urls import path, reverse_lazy

from vtt.accounts import views

change_password = PasswordChangeView.as_view(
    template_name="accounts/password.html", success_url=reverse_lazy("password_changed")
)
password_changed = PasswordChangeDoneView.as_view(template_name="accounts/password_changed.html")

urlpatterns = [
    path("account/sign-in", views.SignIn.as_view(), name="sign_in"),
    path("account/password", change_password, name="password"),
    path("account/password/changed", password_changed, name="password_changed"),
    path("account/new/<str:token>", views.new_account, name="new_account"),
    path("account/gms", views.gms, name="gms"),
    path("account/gms/withdraw/<int:key>", views.withdraw_invitation, name="withdraw_gm_invitation"),
]
