package io.pumphouse.app.dropserver;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.apache.ftpserver.ftplet.Authentication;
import org.apache.ftpserver.ftplet.AuthenticationFailedException;
import org.apache.ftpserver.ftplet.User;
import org.apache.ftpserver.usermanager.UsernamePasswordAuthentication;
import org.apache.ftpserver.usermanager.impl.AbstractUserManager;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.ConcurrentLoginPermission;

/** The accounts as FtpServer asks for them. Any name looks alike until its password is checked. */
final class FtpUsers extends AbstractUserManager {
    private final Accounts accounts;

    FtpUsers(Accounts accounts) {
        this.accounts = accounts;
    }

    @Override
    public User authenticate(Authentication authentication) throws AuthenticationFailedException {
        if (authentication instanceof UsernamePasswordAuthentication login
                && accounts.acceptsPassword(login.getUsername(), requireNonNullElse(login.getPassword(), ""))) {
            return getUserByName(login.getUsername());
        }
        throw new AuthenticationFailedException();
    }

    @Override
    public User getUserByName(String name) {
        BaseUser user = new BaseUser();
        user.setName(name);
        user.setAuthorities(List.of(new ConcurrentLoginPermission(0, 0)));
        return user;
    }

    @Override
    public boolean doesExist(String name) {
        return true;
    }

    @Override
    public String[] getAllUserNames() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void save(User user) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void delete(String name) {
        throw new UnsupportedOperationException();
    }
}
