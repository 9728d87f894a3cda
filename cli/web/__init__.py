"""The browser application that `ratings serve` runs. Like the terminal, it only calls `Ledger`.

A request passes the checks of `gate`, and becomes a `Visit`: who is asking, in which language, with
which values. A function in `screens` answers it. Each is registered in `routes` with who may use
it. Public pages are those of the static site, with a few buttons put in for whoever is signed in.

Every write is a `WriteForm`, which is data, and goes through `writing`: a preview, then a
confirmation that carries the position which the preview saw. All that matters is in the ledger or
in the request, so any number of workers can serve one ledger.
"""
